/** Marks the lists of class.ts whenever they change, and holds their verdicts. */

import { batch, computed, effect, signal } from "@preact/signals";
import { markProgram } from "../code/marking.ts";
import type { MarkedRow, Problem, Replay } from "../python/api.ts";
import { problemsOf, toolsWorker } from "../python/client.ts";
import { latestOnly } from "../ui/latest.ts";
import { getFile } from "../work/file-store.ts";
import { type Class, current, isPasted, type List, listsOf } from "./class.ts";

const TYPING_PAUSE_MS = 300;
const EXAMPLE = `Move disk 1 from A to C
Move disk 2 from A to B
Move disk 1 from C to B
Move disk 3 from A to C
Move disk 1 from B to A
Move disk 2 from B to A
Move disk 1 from A to C
`;

/** The verdicts so far, by the lists' ids. */
export const rows = signal<Record<string, MarkedRow>>({});
export const table = signal<{ summary: string; csv: string } | undefined>(undefined);
/** What is wrong with the class's options. */
export const problems = signal<Problem[]>([]);
export const progress = signal<{ done: number; of: number } | undefined>(undefined);
/**
 * The list that is being replayed. The example is not one of the class, so it has `text` and no
 * `list`.
 */
export const chosen = signal<
  { list?: List; text?: string; row: MarkedRow; replay: Replay } | undefined
>(undefined);

/** Without the puzzle, a student who had solved an easier one would be marked right. */
export const mustChoosePuzzle = computed(
  () => listsOf(current.value).length > 1 && !current.value.isPuzzleChosen,
);

/** The rows whose reports Python holds, and what each was marked from. */
const marked = new Map<string, { inputs: string; row: MarkedRow }>();

export async function choose(list: List): Promise<void> {
  const row = marked.get(list.id)?.row;
  if (row) chosen.value = { list, row, replay: await toolsWorker.call("check.replay", list.id) };
}

export async function showExample(): Promise<void> {
  const content = new TextEncoder().encode(EXAMPLE);
  const row = await toolsWorker.call("check.mark_alone", "example", "An example", content, {
    disks: "3",
    to: "C",
  });
  chosen.value = { text: EXAMPLE, row, replay: await toolsWorker.call("check.replay", "example") };
}

async function markOne(list: List, lists: Class): Promise<MarkedRow> {
  const { id, name, unreadable } = list;
  const data = isPasted(list) ? new TextEncoder().encode(lists.pasted) : await getFile(id);
  if (!data) {
    const reason =
      unreadable ?? "This browser no longer has the file. Remove it, and add it again.";
    return toolsWorker.call("check.refuse", id, name, reason);
  }
  const [content, own] = [new Uint8Array(data), lists.ownOptions[id]];
  if (/\.py$/i.test(name)) return markProgram(id, name, content, { ...lists.options, ...own });
  return own || listsOf(lists).length > 1
    ? toolsWorker.call("check.mark", id, name, content, lists.options, own ?? {})
    : toolsWorker.call("check.mark_alone", id, name, content, lists.options);
}

async function rowOf(list: List, lists: Class): Promise<MarkedRow> {
  const { options, ownOptions, pasted } = lists;
  const inputs = JSON.stringify([
    options,
    ownOptions[list.id],
    isPasted(list) && pasted,
    listsOf(lists).length > 1,
  ]);
  const known = marked.get(list.id);
  const row = known?.inputs === inputs ? known.row : await markOne(list, lists);
  marked.set(list.id, { inputs, row });
  return row;
}

async function markAll(lists: Class): Promise<void> {
  const all = mustChoosePuzzle.peek() ? [] : listsOf(lists);
  const ids = all.map(({ id }) => id);
  for (const id of marked.keys()) if (!ids.includes(id)) marked.delete(id);
  batch(() => {
    rows.value = {};
    table.value = undefined;
    problems.value = [];
    if (
      !ids.includes(chosen.value?.list?.id ?? "") &&
      (chosen.value?.list || listsOf(lists).length)
    )
      chosen.value = undefined;
  });
  for (const [done, list] of all.entries()) {
    progress.value = { done, of: all.length };
    const row = await rowOf(list, lists);
    if (lists !== current.peek()) return;
    rows.value = { ...rows.value, [list.id]: row };
    const isOutdated = chosen.value?.list?.id === list.id && chosen.value.row !== row;
    if (isOutdated || (all.length === 1 && !chosen.value)) await choose(list);
  }
  if (all.length) table.value = await toolsWorker.call("check.table", ids);
}

const markLatest = latestOnly(async (lists: Class) => {
  await markAll(lists).catch((error) => {
    problems.value = problemsOf(error);
    chosen.value = undefined;
  });
  progress.value = undefined;
});

/** Marks whatever has changed, whenever a list or an option changes. Returns a way to stop. */
export function keepMarked(): () => void {
  return effect(() => {
    const lists = current.value;
    const timer = setTimeout(() => markLatest(lists), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });
}

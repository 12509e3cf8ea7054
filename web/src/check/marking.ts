/** The lists that are being marked, and their verdicts. */

import { batch, effect, signal } from "@preact/signals";
import type { MarkedRow, Replay } from "../python/api.ts";
import { messageOf, tools } from "../python/client.ts";
import { stored } from "../stored.ts";
import { latestOnly } from "../ui/latest.ts";

const LARGEST_FILE_MB = 50;
const TYPING_PAUSE_MS = 300;

export const pasted = stored("moves", "");
export const files = signal<File[]>([]);
export const options = stored<Record<string, string>>("marking", {});

export const rows = signal<MarkedRow[]>([]);
export const table = signal<{ summary: string; csv: string } | undefined>(undefined);
export const problem = signal("");
export const progress = signal<{ done: number; of: number } | undefined>(undefined);
export const chosen = signal<{ index: number; replay: Replay } | undefined>(undefined);

interface Job {
  lists: File[];
  given: Record<string, string>;
}
let latestJob: Job | undefined;

export function addFiles(added: File[]): void {
  const kept = files.value.filter((old) => !added.some((file) => file.name === old.name));
  files.value = [...kept, ...added].sort((a, b) =>
    a.name.localeCompare(b.name, undefined, { numeric: true }),
  );
}

export async function choose(index: number): Promise<void> {
  chosen.value = { index, replay: await tools.call("check.replay", index) };
}

async function markOne(list: File, given: Job["given"]): Promise<MarkedRow> {
  const skip = (reason: string) => tools.call("check.skip", list.name, reason);
  if (list.size > LARGEST_FILE_MB * 1e6) {
    return skip(`It is over ${LARGEST_FILE_MB} MB. Use the hanoi check command for it.`);
  }
  const content = await list.arrayBuffer().catch(() => undefined);
  if (!content) return skip("It has changed or gone since it was chosen. Add it again.");
  return tools.call("check.mark", list.name, new Uint8Array(content), given);
}

const markAll = latestOnly(async (job: Job) => {
  batch(() => {
    rows.value = [];
    table.value = chosen.value = undefined;
    problem.value = "";
    progress.value = job.lists.length ? { done: 0, of: job.lists.length } : undefined;
  });
  try {
    await tools.call("check.clear");
    for (const list of job.lists) {
      rows.value = [...rows.value, await markOne(list, job.given)];
      progress.value = { done: rows.value.length, of: job.lists.length };
      if (job !== latestJob) return;
    }
    if (job.lists.length) table.value = await tools.call("check.table");
    if (job.lists.length === 1) await choose(0);
  } catch (error) {
    problem.value = messageOf(error);
  } finally {
    progress.value = undefined;
  }
});

/** Marks everything again whenever a list or an option changes. Returns a way to stop. */
export function keepMarked(): () => void {
  return effect(() => {
    const typed = pasted.value.trim() ? [new File([pasted.value], "Pasted list")] : [];
    const job = { lists: [...typed, ...files.value], given: options.value };
    const timer = setTimeout(() => {
      latestJob = job;
      markAll(job);
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });
}

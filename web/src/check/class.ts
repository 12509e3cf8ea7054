/**
 * What is to be marked: a pasted list, a class's files, and the options. It is all kept as one
 * work.
 */

import { signal } from "@preact/signals";
import { counted } from "../format.ts";
import type { Options } from "../python/api.ts";
import { toolsWorker } from "../python/client.ts";
import { migrate, newId } from "../storage.ts";
import { putFile, removeFilesExcept } from "../work/file-store.ts";
import { Work } from "../work/work.ts";

const LARGEST_FILE_MB = 50;
const PASTED_ID = "pasted";

export interface List {
  /** For a file, also the id of its content in the file store. */
  id: string;
  name: string;
  /** The file's path, size and date, by which it is recognised if it is added again. */
  origin?: string;
  /** Why its content could not be read, if it could not. */
  unreadable?: string;
}

export interface Class {
  pasted: string;
  files: List[];
  options: Options;
  /** The options of single lists, by their ids. */
  ownOptions: Record<string, Options>;
  /** Whether the teacher has answered the question of which puzzle was set. */
  isPuzzleChosen: boolean;
}

const EMPTY: Class = { pasted: "", files: [], options: {}, ownOptions: {}, isPuzzleChosen: false };

export function listsOf({ pasted, files }: Class): List[] {
  return [...(pasted.trim() ? [{ id: PASTED_ID, name: "Pasted list" }] : []), ...files];
}

export function isPasted({ id }: List): boolean {
  return id === PASTED_ID;
}

function describe(kept: Class): string {
  const pasted = `“${kept.pasted.trim().slice(0, 40)}”`;
  const names = listsOf(kept).map((list) => (isPasted(list) ? pasted : list.name));
  const first = names.slice(0, 4).join(", ") + (names.length > 4 ? ", …" : "");
  return names.length ? `${counted(names.length, "list")}: ${first}` : "";
}

const work = new Work<Class>({
  noun: "class",
  plural: "classes",
  views: ["check"],
  blank: EMPTY,
  describe,
});
export const current = work.current;

migrate<string>("moves", (pasted) => pasted && work.replace({ ...EMPTY, pasted }));
migrate<Options>("marking", (options) =>
  edit({ options: { ...current.value.options, ...options } }),
);

/** How many files are still being read. */
export const reading = signal(0);

export function edit(changes: Partial<Class>): void {
  work.edit({ ...current.value, ...changes });
}

export function retype(pasted: string): void {
  work.retype({ ...current.value, pasted }, current.value.pasted, pasted);
}

export function clear(): void {
  work.replace(EMPTY);
}

export function removeList(list: List): void {
  const { pasted, files, ownOptions } = current.value;
  work.replace({
    ...current.value,
    pasted: isPasted(list) ? "" : pasted,
    files: files.filter(({ id }) => id !== list.id),
    ownOptions: Object.fromEntries(Object.entries(ownOptions).filter(([id]) => id !== list.id)),
  });
}

export function setOwnOptions({ id }: List, options: Options): void {
  edit({ ownOptions: { ...current.value.ownOptions, [id]: options } });
}

export function skipped(paths: string[]): Promise<boolean[]> {
  return toolsWorker.call("check.skipped", paths);
}

async function stored(file: File): Promise<List> {
  const list = {
    id: newId(),
    name: file.name,
    origin: `${file.name} ${file.size} ${file.lastModified}`,
  };
  if (file.size > LARGEST_FILE_MB * 1e6) {
    return {
      ...list,
      unreadable: `It is over ${LARGEST_FILE_MB} MB, the most that this page marks. The command-line tool can mark it.`,
    };
  }
  const content = await file.arrayBuffer().catch(() => undefined);
  if (!content)
    return { ...list, unreadable: "It could not be read. Remove it, and add it again." };
  await putFile(list.id, content);
  return list;
}

/** A second "moves.txt" becomes "moves (2).txt". */
function unusedName(name: string, taken: Set<string>): string {
  let unused = name;
  for (let copy = 2; taken.has(unused); copy++) {
    unused = name.replace(/(\.[^./]*)?$/, (suffix) => ` (${copy})${suffix}`);
  }
  return unused;
}

export async function addFiles(chosen: File[]): Promise<void> {
  reading.value += chosen.length;
  const added = await Promise.all(chosen.map(stored));
  const files = [...current.value.files];
  const [names, origins] = [
    new Set(files.map(({ name }) => name)),
    new Set(files.map(({ origin }) => origin)),
  ];
  for (const list of added.filter(({ origin }) => !origins.has(origin))) {
    const name = unusedName(list.name, names);
    names.add(name);
    files.push({ ...list, name });
  }
  const stem = ({ name }: List) => name.replace(/\.[^./]*$/, "");
  files.sort((one, other) => stem(one).localeCompare(stem(other), undefined, { numeric: true }));
  edit({ files });
  reading.value -= chosen.length;
}

export async function addFolder(chosen: File[]): Promise<void> {
  const skips = await skipped(chosen.map(({ name }) => name));
  await addFiles(chosen.filter((_, index) => !skips[index]));
}

/** Deletes the stored student files that no saved school class refers to any more. */
export function removeUnusedFiles(): void {
  const classes = [current.value, ...work.earlier().map(({ value }) => value)];
  const wanted = new Set(classes.flatMap(({ files }) => files.map(({ id }) => id)));
  removeFilesExcept(wanted).catch(() => {}); // if the store cannot be opened, it holds nothing
}

/**
 * The contents of dropped files, by id. They are too large for localStorage, so IndexedDB has
 * them.
 */

import { storageFailed } from "../storage.ts";

const STORE = "files";
// Another tab may have stored a file a moment ago, and not yet have saved the work that names it.
const YOUNGEST_REMOVED_MS = 600_000;

const unstored = new Map<string, Blob>();
let database: Promise<IDBDatabase> | undefined;

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function store(): Promise<IDBObjectStore> {
  if (!database) {
    const opening = indexedDB.open("hanoi");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = resultOf(opening);
  }
  return (await database).transaction(STORE, "readwrite").objectStore(STORE);
}

export async function putFile(id: string, content: ArrayBuffer): Promise<void> {
  const blob = new Blob([content]);
  try {
    const { transaction } = (await store()).put({ blob, savedMs: Date.now() }, id);
    await new Promise((oncomplete, onabort) =>
      Object.assign(transaction as IDBTransaction, { oncomplete, onabort }),
    );
  } catch {
    unstored.set(id, blob);
    storageFailed.value = true;
  }
}

/** Undefined if the browser no longer has it. */
export async function getFile(id: string): Promise<ArrayBuffer | undefined> {
  try {
    const blob = unstored.get(id) ?? (await resultOf((await store()).get(id))).blob;
    return await blob.arrayBuffer();
  } catch {
    return undefined;
  }
}

export async function removeFilesExcept(wantedIds: Set<string>): Promise<void> {
  const files = await store();
  for (const id of await resultOf(files.getAllKeys())) {
    if (wantedIds.has(`${id}`)) continue;
    const { savedMs } = await resultOf(files.get(id));
    if (Date.now() - savedMs > YOUNGEST_REMOVED_MS) files.delete(id);
  }
}

/** The browser's storage, which may be full or forbidden. Every key here starts with "hanoi.". */

import { type Signal, signal } from "@preact/signals";

/** Each tab has its own sessionStorage, which lasts through a reload. All share localStorage. */
type Area = "sessionStorage" | "localStorage";

const PREFIX = "hanoi.";

/** Whether something could not be stored, and so would be lost if the tab were closed. */
export const storageFailed = signal(false);
const unstored = new Map<string, string>();

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function read<Value>(area: Area, name: string): Value | undefined {
  const text = area === "localStorage" ? unstored.get(name) : undefined;
  return attempt(() => JSON.parse(text ?? window[area].getItem(PREFIX + name) ?? "") ?? undefined);
}

export function write(area: Area, name: string, value: unknown): void {
  const text = JSON.stringify(value);
  if (area === "localStorage") unstored.delete(name);
  try {
    window[area].setItem(PREFIX + name, text);
  } catch {
    if (area === "localStorage") unstored.set(name, text);
    storageFailed.value = true;
  }
}

export function remove(name: string): void {
  unstored.delete(name);
  attempt(() => localStorage.removeItem(PREFIX + name));
}

/** The names in localStorage that start in this way. */
export function namesStarting(start: string): string[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const names = keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  return [...new Set([...names, ...unstored.keys()])].filter((name) => name.startsWith(start));
}

/**
 * A small choice, such as the theme. A tab keeps its own through a reload, and a new tab starts
 * with the latest. For anything that a person would miss, use `Work`, in work/work.ts.
 */
export function preference<Value>(name: string, initial: Value): Signal<Value> {
  const found = read<Value>("sessionStorage", name) ?? read<Value>("localStorage", name);
  const value = signal(typeof found === typeof initial ? (found as Value) : initial);
  value.subscribe((chosen) => {
    write("sessionStorage", name, chosen);
    write("localStorage", name, chosen);
  });
  return value;
}

/** Hands over what version 0.2 of the page stored under a name, and then removes it. */
export function migrate<Value>(name: string, keep: (value: Value) => void): void {
  const value = read<Value>("localStorage", name);
  if (value === undefined) return;
  keep(value);
  if (!storageFailed.value) remove(name);
}

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join("");
}

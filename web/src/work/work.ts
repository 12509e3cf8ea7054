/**
 * Keeps what a person has made, such as a game or a config, so that no click, link or tab loses it.
 *
 * Each piece of work is an entry of its own in localStorage. `edit` changes the tab's entry, and
 * `replace` starts another, which leaves the old one in the list called Earlier work. A tab changes
 * only an entry that it has made, so two tabs never overwrite each other.
 */

import { type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { View } from "../route.ts";
import { namesStarting, newId, read, remove, write } from "../storage.ts";

const MOST_ENTRIES = 50;
const MOST_CHARACTERS_TYPED_OVER = 20;

export interface Entry<Value> {
  key: string;
  value: Value;
  savedMs: number;
}

interface Kind<Value> {
  /** A word such as "game". It is shown to people, and is part of the storage keys. */
  noun: string;
  plural: string;
  /** The views that show this work. It is brought back in the first, unless another is open. */
  views: View[];
  /** What a first visit starts with. It must be fit for JSON. */
  blank: Value;
  /** A line for the list of earlier work, or "" if the value holds nothing worth keeping. */
  describe(value: Value): string;
  /** Puts earlier work back on screen, if calling `replace` is not enough for that. */
  open?(value: Value): void;
}

// biome-ignore lint/suspicious/noExplicitAny: each kind of work has values of its own type
export const allWork: Work<any>[] = [];

/** The offer to undo the latest `replace`. */
export const undoOffer = signal<{ text: string; views: View[]; undo(): void } | undefined>(
  undefined,
);

function same(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

export class Work<Value> {
  readonly current: ReadonlySignal<Value>;
  private readonly value: Signal<Value>;
  private readonly prefix: string;
  /** Of the entry that this tab has made, or "" if it has made none. */
  private key: string;

  constructor(readonly kind: Kind<Value>) {
    this.prefix = `work.${kind.noun}.`;
    const inTab = read<{ key: string; value: Value }>("sessionStorage", this.prefix);
    this.key = inTab?.key ?? "";
    this.current = this.value = signal(inTab?.value ?? this.entries()[0]?.value ?? kind.blank);
    write("sessionStorage", this.prefix, { key: this.key, value: this.value.peek() });
    allWork.push(this);
  }

  /** For a change that the person can see and reverse, such as a move or a typed letter. */
  edit(value: Value): void {
    if (!same(value, this.value.peek())) this.save(value);
  }

  /** For a change that would lose the present work. That is kept, and an undo is offered. */
  replace(value: Value): void {
    const before = this.value.peek();
    if (same(value, before)) return;
    if (this.kind.describe(before)) {
      this.save(before);
      this.key = "";
      undoOffer.value = {
        text: `${this.kind.noun} set aside`,
        views: this.kind.views,
        undo: () => this.bringBack(before),
      };
    }
    this.save(value);
  }

  /**
   * For a text box: typing is an edit, but deleting or pasting over a passage replaces the work.
   */
  retype(value: Value, textBefore: string, text: string): void {
    let [start, end] = [0, 0];
    const shorter = Math.min(text.length, textBefore.length);
    while (start < shorter && text[start] === textBefore[start]) start++;
    while (start + end < shorter && text.at(-1 - end) === textBefore.at(-1 - end)) end++;
    const lost = textBefore.length - start - end;
    if (lost > MOST_CHARACTERS_TYPED_OVER || (lost > 1 && start + end === 0)) this.replace(value);
    else this.edit(value);
  }

  bringBack(value: Value): void {
    undoOffer.value = undefined;
    if (this.kind.open) this.kind.open(value);
    else this.replace(value);
  }

  /** The work that is kept, apart from this tab's present work. The newest comes first. */
  earlier(): Entry<Value>[] {
    const present = this.value.peek();
    return this.entries().filter(({ value }) => this.kind.describe(value) && !same(value, present));
  }

  private entries(): Entry<Value>[] {
    return namesStarting(this.prefix)
      .flatMap((key) => {
        const entry = read<Omit<Entry<Value>, "key">>("localStorage", key);
        return entry?.value === undefined ? [] : { ...entry, key };
      })
      .sort((one, other) => other.savedMs - one.savedMs);
  }

  private save(value: Value): void {
    // A duplicated tab starts with its original's key, so the entry may have been changed.
    const entry = this.key ? read<Entry<Value>>("localStorage", this.key) : undefined;
    const isOwn = entry && same(entry.value, this.value.peek());
    if (!isOwn) this.key = this.prefix + newId();
    write("localStorage", this.key, { value, savedMs: laterThanAnySave() });
    write("sessionStorage", this.prefix, { key: this.key, value });
    this.value.value = value;
    if (!isOwn) this.removeSurplus();
  }

  /** Removes repeats, entries that hold nothing, and the oldest if there are too many. */
  private removeSurplus(): void {
    const seen = new Set<string>();
    for (const { key, value } of this.entries()) {
      const text = JSON.stringify(value);
      const isWanted = this.kind.describe(value) && !seen.has(text) && seen.size < MOST_ENTRIES;
      if (isWanted || key === this.key) seen.add(text);
      else remove(key);
    }
  }
}

let lastSaveMs = 0;

/** The time now, but never the same twice, so that entries keep their order. */
function laterThanAnySave(): number {
  lastSaveMs = Math.max(Date.now(), lastSaveMs + 0.01);
  return lastSaveMs;
}

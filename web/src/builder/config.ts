/** The config that is being built. Its TOML text is the one state; the form only edits that. */

import { effect, signal } from "@preact/signals";
import type { Review } from "../python/api.ts";
import { messageOf, tools } from "../python/client.ts";
import { stored } from "../stored.ts";
import { Simulation } from "../towers/simulation.ts";
import { latestOnly } from "../ui/latest.ts";
import { prefersStillness } from "../ui/theme.ts";

const LARGEST_FILE_BYTES = 100_000;

export const toml = stored("config", "");
export const review = signal<Review | undefined>(undefined);
/** The last review that had no problem, which stays in view while a mistake is mended. */
export const result = signal<Review["result"]>(undefined);
/** What went wrong outside the text, such as a file that could not be opened. */
export const failure = signal("");
/** The text before an example or a file replaced it. */
export const replaced = signal<string | undefined>(undefined);
export const preview = new Simulation("preview");

let unsentChanges: Record<string, string> = {};

function reportFailure(error: unknown): void {
  failure.value = messageOf(error);
}

const sendChanges = latestOnly(async (_: undefined) => {
  const changes = unsentChanges;
  unsentChanges = {};
  toml.value = await tools.call("build.edit", toml.value, changes);
});

export function change(name: string, typed: string): void {
  replaced.value = undefined;
  unsentChanges[name] = typed;
  sendChanges(undefined).catch(reportFailure);
}

export function replaceWith(text: string): void {
  replaced.value = toml.value.trim() && toml.value !== text ? toml.value : undefined;
  failure.value = "";
  toml.value = text;
}

export async function open([file]: File[]): Promise<void> {
  if (!file) return;
  try {
    const content = await file.slice(0, LARGEST_FILE_BYTES + 1).arrayBuffer();
    replaceWith(await tools.call("build.text_of", file.name, new Uint8Array(content)));
  } catch (error) {
    reportFailure(error);
  }
}

const reviewText = latestOnly(async (text: string) => {
  review.value = await tools.call("build.review", text);
  failure.value = "";
  const [before, now] = [result.value, review.value.result];
  result.value = now ?? before;
  if (!now || now.preview === before?.preview) return;
  await preview.start(now.preview);
  if (prefersStillness()) await preview.send("pause");
});

/** Reviews the text whenever it changes. Returns a way to stop. */
export function keepReviewed(): () => void {
  return effect(() => void reviewText(toml.value).catch(reportFailure));
}

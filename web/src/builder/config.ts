/**
 * The config that is being built. Only its TOML text is kept: the form shows and edits that text.
 */

import { effect, signal } from "@preact/signals";
import type { Problem, Review } from "../python/api.ts";
import { problemsOf, toolsWorker } from "../python/client.ts";
import { migrate } from "../storage.ts";
import { Simulation } from "../towers/simulation.ts";
import { latestOnly } from "../ui/latest.ts";
import { prefersStillness } from "../ui/theme.ts";
import { Work } from "../work/work.ts";

const LARGEST_FILE_BYTES = 100_000;

/** The settings that a config's text makes, without its comments and headings. */
function describe(text: string): string {
  const lines = text.split("\n").map((line) => line.trim());
  const settings = lines
    .filter((line) => /^[^#[]/.test(line))
    .map((line) => line.replace(/\s+#.*/, ""));
  return (settings.join("; ") || lines.find((line) => /^[^[]/.test(line)) || "").slice(0, 200);
}

const work: Work<string> = new Work({
  noun: "config",
  plural: "configs",
  views: ["build"],
  blank: "",
  describe,
  open: (text) => replaceWith(text),
});
migrate<string>("config", (text) => text && work.replace(text));

export const toml = work.current;
export const review = signal<Review | undefined>(undefined);
/** The last review that had no problem, which stays in view while a mistake is mended. */
export const result = signal<Review["result"]>(undefined);
/** What went wrong outside the text, such as a file that could not be opened. */
export const failure = signal<Problem[]>([]);
/**
 * The box that was last changed while the config was valid. A problem that follows is shown there.
 */
export const spoiledBy = signal("");
export const preview = new Simulation("preview");

let unsentChanges: Record<string, string> = {};

function reportFailure(error: unknown): void {
  failure.value = problemsOf(error);
}

const sendChanges = latestOnly(async (_: undefined) => {
  const changes = unsentChanges;
  unsentChanges = {};
  const before = toml.value;
  const after = await toolsWorker.call("build.edit", before, changes);
  if (toml.value === before) work.edit(after); // unless an example or a file has come meanwhile
});

export function change(name: string, typed: string): void {
  if (review.value?.result) spoiledBy.value = name;
  unsentChanges[name] = typed;
  sendChanges(undefined).catch(reportFailure);
}

export function replaceWith(text: string): void {
  spoiledBy.value = "";
  failure.value = [];
  work.replace(text);
}

export function retype(text: string): void {
  spoiledBy.value = "";
  work.retype(text, toml.value, text);
}

export async function open([file]: File[]): Promise<void> {
  if (!file) return;
  try {
    const content = await file.slice(0, LARGEST_FILE_BYTES + 1).arrayBuffer();
    replaceWith(await toolsWorker.call("build.text_of", file.name, new Uint8Array(content)));
  } catch (error) {
    reportFailure(error);
  }
}

const reviewText = latestOnly(async (text: string) => {
  review.value = await toolsWorker.call("build.review", text);
  failure.value = [];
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

/** Long work on the board, one job at a time, and the messages and questions that come from it. */

import { signal } from "@preact/signals";
import { bytesOf } from "../base64.ts";
import { replaceWith } from "../builder/config.ts";
import { save } from "../files.ts";
import type { Problem, Remedy, Verdict } from "../python/api.ts";
import { messageOf, problemsOf, serialWorker } from "../python/client.ts";
import { read, write } from "../storage.ts";
import type { Tone } from "../ui/controls.tsx";
import { boardChanges, busy, identify, inTurn, mirror, state, whenFree } from "./connection.ts";

const MOST_KEPT_FILES = 5;

export type JobName = "verify" | "backup" | "install" | "setup" | "restore";

const STOPS_THE_BOARD: (JobName | undefined)[] = ["install", "setup", "restore"];

export interface Job {
  name: JobName;
  /** What Python has said so far. */
  log: string[];
  progress?: { text: string; fraction?: number };
  question?: { text: string; answer: (yes: boolean) => void };
  /** With no choices, the answer is typed. An answer of null stops the job. */
  ledQuestion?: { text: string; choices: string[]; answer: (text: string | null) => void };
  stopping?: boolean;
  outcome?: { kind: Tone; messages: Problem[]; details?: string };
}

/** The job under way, or else the last one. */
export const job = signal<Job | undefined>(undefined);
/** Files taken off boards, newest first. A download can be blocked, so they are kept here too. */
export const kept = signal(readKept());

function readKept(): { name: string; base64: string }[] {
  return read("localStorage", "kept") ?? [];
}

// A finished job's verdict is about one board, and must not be taken for the next one's.
// But a job that an unplugging has cut short must still say so, until a board is connected again.
boardChanges.subscribe(() => {
  const isStartingAfresh = state.peek() === "identifying" || state.peek() === "none";
  const explainsTheLoss = job.peek()?.outcome?.kind === "warn" && !isStartingAfresh;
  if (!busy.peek() && !explainsTheLoss) job.value = undefined;
});

function update(changes: Partial<Job>): void {
  job.value = { ...(job.value as Job), ...changes };
}

serialWorker.callbacks = {
  say: (text) => update({ log: [...(job.value?.log ?? []), text] }),
  progress(text, fraction) {
    update({ progress: { text, fraction } });
    return !job.value?.stopping;
  },
  async confirm(text) {
    const yes = await new Promise<boolean>((answer) => update({ question: { text, answer } }));
    update({ question: undefined });
    return yes;
  },
  async ask(text, choices) {
    const given = await new Promise<string | null>((answer) =>
      update({ ledQuestion: { text, choices, answer } }),
    );
    update({ ledQuestion: undefined, log: [] }); // the person has read the log by now
    return given;
  },
  config: replaceWith,
  keep(files) {
    const stamp = new Date().toLocaleString("sv").replace(/\D/g, "-");
    const copies = Object.entries(files).map(([name, base64]) => ({
      name: `${stamp}-${name}`,
      base64,
    }));
    // They are read afresh, since another tab may have added some.
    kept.value = [...copies, ...readKept()].slice(0, MOST_KEPT_FILES);
    write("localStorage", "kept", kept.value);
    for (const { name, base64 } of copies) save(name, bytesOf(base64));
    return `your downloads, as ${copies.map(({ name }) => name).join(" and ")}`;
  },
};

/** Whether a job is under way that has stopped the board's firmware, to work on its files. */
export function hasStoppedBoard(): boolean {
  return busy.value && STOPS_THE_BOARD.includes(job.value?.name);
}

export async function run(
  name: JobName,
  text: string,
  work: () => Promise<Verdict>,
): Promise<void> {
  job.value = { name, log: [], progress: { text } };
  busy.value = true;
  await inTurn(async () => {
    const outcome = await work().then(
      ({ ok, text, details }): Job["outcome"] => ({
        kind: ok ? "good" : "bad",
        messages: [{ text }],
        details,
      }),
      (error): Job["outcome"] => ({ kind: "warn", messages: problemsOf(error) }),
    );
    update({ outcome, progress: undefined });
    busy.value = false;
    if (STOPS_THE_BOARD.includes(name)) await identify();
  });
}

export function verify(options: Record<string, string>): void {
  run("verify", "Verifying…", () => serialWorker.call("board.verify", options));
}

export function stop(): void {
  update({ stopping: true });
}

/** Stops any job too, so that the command need not wait for it. */
export async function stopServos(): Promise<void> {
  if (busy.value) stop();
  await inTurn(() => serialWorker.call("board.send", "stop"));
}

/** With no TOML, the board keeps its config. */
export function install(...toml: [string] | []): void {
  run("install", "Installing. Leave the board plugged in.", () =>
    serialWorker.call("board.install", ...toml),
  );
}

export function applyRemedy({ install: mustInstall, setsTime, command }: Remedy): void {
  const showFailure = (error: unknown) => mirror.showNote({ text: messageOf(error) });
  if (mustInstall && !busy.value) install();
  if (setsTime) whenFree(() => serialWorker.call("board.set_clock_module")).catch(showFailure);
  if (command) whenFree(() => serialWorker.call("board.send", command)).catch(showFailure);
}

export function readConfig(): void {
  run("install", "Reading the config…", async () => {
    replaceWith(await serialWorker.call("board.read_config"));
    location.assign("#build");
    return { ok: true, text: "The board's config is now in Build." };
  });
}

// Leaving in the middle of an installation harms nothing, but leaves the board dark.
addEventListener("beforeunload", (event) => {
  if (hasStoppedBoard()) event.preventDefault();
});

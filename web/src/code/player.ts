/** Run, Step and Stop. The program is first recorded in a sandbox, and the recording is replayed. */

import { batch, computed, signal } from "@preact/signals";
import { state as boardState } from "../board/connection.ts";
import type { Result, Scene, Timeline } from "../python/api.ts";
import { messageOf, toolsWorker } from "../python/client.ts";
import { preference } from "../storage.ts";
import { work } from "./program.ts";
import { releaseBoard, showOnBoard } from "./real-board.ts";
import { LIMIT_S, prepareSandbox, type Sandbox, takeSandbox } from "./sandbox.ts";

const FRAME_MS = 33;

export const moveMs = preference("codePace", 600);
/** What the program's `input()` gives. */
export const inputDisks = preference("codeDisks", 3);
export const usesBoard = signal(false);

export const state = signal<"stopped" | "recording" | "running" | "paused">("stopped");
export const timeline = signal<Timeline | undefined>(undefined);
/** An index of the timeline's steps. One past the last is the end. */
export const at = signal(0);
/** The checker's verdict for several sizes. */
export const verdict = signal<Result | "pending" | undefined>(undefined);
export const problem = signal("");

export const isAtEnd = computed(() => at.value === timeline.value?.steps.length);
export const scene = computed(() => timeline.value?.scenes.findLast((s) => s.step <= at.value));

let sandbox: Sandbox | undefined;
/** Changes at each press of a button, which tells the work of the last press to give up. */
let turn = 0;

function newTurn(): () => boolean {
  const mine = ++turn;
  problem.value = "";
  return () => turn === mine;
}

export function stop(): void {
  newTurn();
  sandbox?.end();
  sandbox = undefined;
  releaseBoard();
  batch(() => {
    state.value = "stopped";
    timeline.value = verdict.value = undefined;
    at.value = 0;
  });
}

async function record(): Promise<void> {
  const { source, rules } = work.current.value;
  // With the classic rules chosen, a program may still name others in `set_up`.
  const forced = rules === "classic" ? "" : rules;
  const mine = takeSandbox();
  sandbox = mine;
  state.value = "recording";
  const recording = await mine.run("recording", source, inputDisks.value, forced);
  if (sandbox !== mine) return;
  const made = await toolsWorker.call("code.timeline", recording ?? "", forced, LIMIT_S);
  if (sandbox !== mine) return;
  timeline.value = made;
  judgeSizes(mine, source, made);
}

async function judgeSizes(mine: Sandbox, source: string, made: Timeline): Promise<void> {
  if (made.scenes.length && !made.isEndless) {
    verdict.value = "pending";
    const result = await mine
      .outputs(source, made.options)
      .then((outputs) => toolsWorker.call("code.verdict", outputs, made.options))
      .catch((error): Result => ({ tone: "warn", text: messageOf(error) }));
    if (sandbox === mine) verdict.value = result;
  }
  mine.end();
  prepareSandbox();
}

async function goTo(step: number, isWanted: () => boolean): Promise<void> {
  const next: Scene | undefined = timeline.value?.scenes.findLast((s) => s.step <= step);
  if (next && next !== scene.value && usesBoard.value && boardState.value === "firmware") {
    await showOnBoard(next, moveMs.value, isWanted);
  }
  if (!isWanted()) return;
  at.value = step;
  if (isAtEnd.value) releaseBoard();
}

/** Each scene gets one move's time, which is shared among some of the lines that lead to it. */
async function playOn(steps: number, scenes: Scene[], isWanted: () => boolean): Promise<void> {
  while (at.value < steps && isWanted()) {
    const from = at.value;
    const to = scenes.find(({ step }) => step > from)?.step ?? steps;
    const shown = Math.min(to - from, Math.ceil(moveMs.value / FRAME_MS / 2));
    for (let part = 1; part <= shown && isWanted(); part++) {
      await new Promise((resolve) => setTimeout(resolve, moveMs.value / shown));
      if (isWanted()) await goTo(from + Math.round(((to - from) * part) / shown), isWanted);
    }
  }
}

/** Records the program if there is no recording to go on with, and then acts. */
async function press(act: (made: Timeline, isWanted: () => boolean) => Promise<void>) {
  if (state.value === "recording") return;
  if (!timeline.value || isAtEnd.value) stop();
  const isWanted = newTurn();
  try {
    if (!timeline.value) await record();
    if (timeline.value && isWanted()) await act(timeline.value, isWanted);
  } catch (error) {
    if (isWanted()) problem.value = messageOf(error);
  }
  if (isWanted()) state.value = timeline.value ? "paused" : "stopped";
}

export function run(): void {
  press(({ steps, scenes }, isWanted) => {
    state.value = "running";
    return playOn(steps.length, scenes, isWanted);
  });
}

export function step(): void {
  const goesOn = timeline.value && !isAtEnd.value;
  press(async (_, isWanted) => {
    state.value = "paused";
    if (goesOn) await goTo(at.value + 1, isWanted);
  });
}

/** Pauses there. The board catches up at the next move. */
export function seek(step = at.value): void {
  if (!timeline.value) return;
  newTurn();
  state.value = "paused";
  at.value = step;
  if (isAtEnd.value) releaseBoard();
}

// A recording is out of date once the program is changed.
work.current.subscribe(stop);
inputDisks.subscribe(stop);

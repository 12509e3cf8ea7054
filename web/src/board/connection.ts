/** The real board: whether it is there, and one queue for all that is asked of it. */

import { effect, signal } from "@preact/signals";
import type { Control, Identity } from "../python/api.ts";
import { messageOf, problemsOf, serialWorker } from "../python/client.ts";
import { view } from "../route.ts";
import { ShownBoard, type ShownNote } from "../towers/shown-board.ts";
import { canUseSerial, choosePort, type OpenPort, openPort } from "./serial.ts";

const SETTLING_MS = 1000; // the system sets a new port's permissions just after it appears
const BUSY_ADVICE =
  "Another program may be using it, such as the hanoi tool, Thonny or another tab. Close that, and connect again. On Linux, you may need to join the group dialout.";

/** "other" is a port on which the firmware does not answer; "lost" is one that was unplugged. */
export const state = signal<"none" | "identifying" | "firmware" | "other" | "lost">("none");
export const identity = signal<Identity>({});
/** Counts each time that the page has lost sight of a board. The next may be another board. */
export const boardChanges = signal(0);

/** Whether a long job, such as verifying or installing, is using the board. */
export const busy = signal(false);

let port: OpenPort | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Queues work on the board. Two calls at once would mix up their bytes on the port. */
export function inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

/** Like `inTurn`, but refuses during a long job, since a command that ran later would surprise. */
export async function whenFree<Value>(work: () => Promise<Value>): Promise<Value> {
  if (busy.value) throw new Error("The board is busy. Wait, or press Stop.");
  return inTurn(work);
}

class Mirror extends ShownBoard {
  /** Fetches the board's picture. A board that has stopped answering is identified again. */
  look(): Promise<void> {
    return inTurn(async () => {
      if (state.value !== "firmware") return;
      const frame = await serialWorker.call("board.frame").catch(() => {
        boardChanges.value++;
        return identify();
      });
      if (frame) this.show(frame);
    });
  }

  /** A real board cannot bring a game back, so it asks before it ends one. */
  protected async carryOut(
    control: Control,
    values: string[],
    confirmed = false,
  ): Promise<ShownNote | undefined> {
    const { note, endsGame } = await whenFree(() =>
      serialWorker.call("board.use", control, values, confirmed),
    );
    if (!endsGame) return note;
    const act = () => this.noting(() => this.carryOut(control, values, true));
    return { text: "That ends the game on the board.", action: { label: "End it", act } };
  }
}

export const mirror = new Mirror();

/** Finds out what is on the port. Call it only from inside `inTurn`. */
export async function identify(): Promise<undefined> {
  const asked = port;
  if (!asked) return;
  state.value = "identifying";
  const found: Identity = await serialWorker
    .call("board.identify")
    .catch((error) => ({ title: "The board does not answer", problems: problemsOf(error) }));
  if (port !== asked) return;
  identity.value = found;
  state.value = found.facts ? "firmware" : "other";
}

async function attach(chosen: SerialPort): Promise<void> {
  const opened = await openPort(chosen);
  port = opened;
  mirror.showNote(undefined);
  identity.value = {};
  state.value = "identifying";
  boardChanges.value++;
  opened.closed.then(() => {
    if (port !== opened) return;
    port = undefined;
    identity.value = {};
    state.value = "lost";
    boardChanges.value++;
  });
  inTurn(identify);
}

function cannotOpen(error: unknown): void {
  const text = `The port did not open. ${BUSY_ADVICE} (${messageOf(error)})`;
  identity.value = { problems: [{ text }] };
}

export async function connect(anyMaker: boolean): Promise<void> {
  identity.value = {};
  try {
    const chosen = await choosePort(anyMaker);
    if (chosen && !port) await attach(chosen);
  } catch (error) {
    cannotOpen(error);
  }
}

export async function disconnect(): Promise<void> {
  const closing = port;
  port = undefined;
  await closing?.close();
  identity.value = {};
  state.value = "none";
  boardChanges.value++;
}

/** A port that has been plugged in again since the board was lost. */
const returned = signal<SerialPort | undefined>(undefined);
const tabHasFocus = signal(document.hasFocus());
for (const type of ["focus", "blur"]) {
  addEventListener(type, () => {
    tabHasFocus.value = type === "focus";
  });
}

// Someone who is not looking at the Board view may have plugged the board in for another program,
// such as `hanoi flash`, whose port comes and goes. So the page waits until they are back, unless
// one of its own jobs is waiting for the board to restart.
effect(() => {
  const chosen = returned.value;
  if (!chosen || !(busy.value || (tabHasFocus.value && view.value === "board"))) return;
  returned.value = undefined;
  if (state.peek() === "lost") attach(chosen).catch(cannotOpen);
});

if (canUseSerial) {
  // The browser tells only of ports that this page has been given before.
  navigator.serial.addEventListener("connect", async ({ target }) => {
    await new Promise((done) => setTimeout(done, SETTLING_MS));
    if (state.value === "lost") returned.value = target as SerialPort;
  });
}

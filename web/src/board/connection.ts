/** The real board: whether it is there, and one queue for all that is asked of it. */

import { signal } from "@preact/signals";
import type { Greeting, Reply } from "../python/api.ts";
import { messageOf, talker } from "../python/client.ts";
import { Puppet } from "../towers/puppet.ts";
import { canUseSerial, choosePort, type OpenPort, openPort } from "./serial.ts";

const SETTLING_MS = 1000; // the system sets a new port's permissions just after it appears
const BUSY_ADVICE =
  "Close Thonny, or any other program or tab that has it open. On Linux, you may need to join the group dialout.";

/** "other" is a port on which the firmware does not answer; "lost" is one that was unplugged. */
export const state = signal<"none" | "greeting" | "firmware" | "other" | "lost">("none");
export const greeting = signal<Greeting>({});

/** Whether a long job has the board. */
export const busy = signal(false);

let port: OpenPort | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Python is suspended while it waits for bytes, so a second call would talk over the first. */
export function inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

/** A command that waited for a long job to end would come as a surprise, so it is refused. */
export async function whenFree<Value>(work: () => Promise<Value>): Promise<Value> {
  if (busy.value) throw new Error("The board is busy. Wait, or press Stop.");
  return inTurn(work);
}

class Mirror extends Puppet {
  /** Fetches the board's picture. A board that has stopped answering is greeted afresh. */
  look(): Promise<void> {
    return inTurn(async () => {
      if (state.value !== "firmware") return;
      const frame = await talker.call("board.frame").catch(greet);
      if (frame) this.show(frame);
    });
  }

  protected ask(command: string): Promise<Reply> {
    return whenFree(() => talker.call("board.send", command));
  }
}

export const mirror = new Mirror();

/** Finds out what is on the port. The caller must have the turn. */
export async function greet(): Promise<undefined> {
  const greeted = port;
  if (!greeted) return;
  state.value = "greeting";
  const found: Greeting = await talker
    .call("board.greet")
    .catch((error) => ({ problem: messageOf(error) }));
  if (port !== greeted) return;
  greeting.value = found;
  state.value = found.facts ? "firmware" : "other";
}

async function attach(chosen: SerialPort): Promise<void> {
  const opened = await openPort(chosen);
  port = opened;
  greeting.value = {};
  state.value = "greeting";
  opened.closed.then(() => {
    if (port !== opened) return;
    port = undefined;
    greeting.value = {};
    state.value = "lost";
  });
  inTurn(greet);
}

function cannotOpen(error: unknown): void {
  greeting.value = { problem: `The port did not open. ${BUSY_ADVICE} (${messageOf(error)})` };
}

export async function connect(anyMaker: boolean): Promise<void> {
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
  greeting.value = {};
  state.value = "none";
}

if (canUseSerial) {
  // The browser tells only of ports that this page has been given before.
  navigator.serial.addEventListener("connect", async ({ target }) => {
    await new Promise((done) => setTimeout(done, SETTLING_MS));
    if (state.value === "lost") attach(target as SerialPort).catch(cannotOpen);
  });
}

/** The page's side of a worker that runs Python. */

import { signal } from "@preact/signals";
import type { Api, PageCallbacks, Problem } from "./api.ts";
import {
  type FromWorker,
  type Outcome,
  type PayloadName,
  type Payloads,
  type ToWorker,
  unpack,
} from "./messages.ts";

/** What a call to Python rejects with. Its message is written for the user. */
class PythonError extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems.map(({ text }) => text).join("\n"));
  }
}

export function problemsOf(error: unknown): Problem[] {
  return error instanceof PythonError ? error.problems : [{ text: messageOf(error) }];
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : `${error}`;
}

export function payload(name: PayloadName): string {
  return document.getElementById(`payload-${name}`)?.textContent ?? "";
}

class Python {
  /** The progress of Python's start-up, from 0 to 1. */
  readonly started = signal(0);
  callbacks: PageCallbacks | undefined;
  onSerial = (_data: Uint8Array) => {};
  private worker: Promise<Worker> | undefined;
  private readonly pending = new Map<number, (outcome: Outcome) => void>();
  private lastId = 0;

  constructor(private readonly archives: PayloadName[]) {}

  /** Calls a Python function. The first call also starts the worker. */
  async call<Name extends keyof Api>(
    name: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<ReturnType<Api[Name]>> {
    const id = ++this.lastId;
    const outcome = await new Promise<Outcome>((resolve, reject) => {
      this.pending.set(id, resolve);
      // Only a board's calls wait for bytes, and only they need a browser that can suspend Python.
      this.post({ kind: "call", id, name, args, waits: name.startsWith("board.") }).catch(reject);
    });
    if ("problems" in outcome) throw new PythonError(outcome.problems);
    this.started.value = 1;
    return outcome.value as ReturnType<Api[Name]>;
  }

  async post(message: ToWorker): Promise<void> {
    this.worker ??= this.start();
    (await this.worker).postMessage(message);
  }

  private async start(): Promise<Worker> {
    const source = unpack(payload("worker"), "text/javascript");
    const worker = new Worker(URL.createObjectURL(await source.blob()));
    worker.onmessage = ({ data }) => this.receive(data);
    const names: PayloadName[] = ["loader", "runtime", "wasm", "lock", "stdlib", ...this.archives];
    const payloads: Payloads = Object.fromEntries(names.map((name) => [name, payload(name)]));
    worker.postMessage({ kind: "start", payloads } satisfies ToWorker);
    this.started.value = 0.15;
    return worker;
  }

  private async receive(message: FromWorker): Promise<void> {
    if (message.kind === "starting") {
      this.started.value = message.fraction;
    } else if (message.kind === "question") {
      const callback = this.callbacks?.[message.name as keyof PageCallbacks] as (
        ...args: unknown[]
      ) => unknown;
      this.post({ kind: "answer", value: await callback(...message.args) });
    } else if (message.kind === "serial") {
      this.onSerial(message.data);
    } else {
      this.pending.get(message.id)?.(message.outcome);
      this.pending.delete(message.id);
    }
  }
}

/** Runs the virtual boards. Nothing slow goes here, so the towers never stutter. */
export const liveWorker = new Python(["project"]);

/** Does the long work: marking, and drawing the wiring. */
export const toolsWorker = new Python(["project", "wheels"]);

/** Talks to a real board. It has nothing else to do, so it never keeps a board waiting. */
export const serialWorker = new Python(["project", "wheels"]);

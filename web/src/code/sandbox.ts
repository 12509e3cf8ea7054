/**
 * Runs students' programs apart from the page. Each program gets a Python of its own, in a worker,
 * inside a sandboxed frame.
 *
 * - The worker has its own thread, so a program cannot freeze the page, and can always be ended.
 * - The frame has no origin, so the browser gives it none of the page's storage, and no serial port.
 * - The frame inherits the page's Content Security Policy, which forbids every network request.
 */

import type { Options } from "../python/api.ts";
import { payload, toolsWorker } from "../python/client.ts";
import { type PayloadName, unpack } from "../python/messages.ts";

export const LIMIT_S = 5;
/** Python itself stops a program after LIMIT_S, and knows the line. A program can catch that. */
const HARD_LIMIT_MS = (LIMIT_S + 3) * 1000;
const PYTHON: PayloadName[] = ["loader", "runtime", "wasm", "lock", "stdlib", "project"];

export class Sandbox {
  private readonly frame = document.createElement("iframe");
  private readonly channel = new MessageChannel();
  private readonly started: Promise<unknown>;
  private answer = (_text: string | null) => {};
  private hasEnded = false;

  constructor() {
    this.channel.port1.onmessage = ({ data }) => (data === null ? this.end() : this.answer(data));
    this.started = this.start();
  }

  /** Calls a function of hanoi_web/sandboxed.py. Null if the sandbox ends, or has to be ended. */
  async run(name: "recording" | "output", source: string, disks: number, rules = "") {
    await this.started;
    const timer = setTimeout(() => this.end(), HARD_LIMIT_MS);
    const text = await this.ask(`sandboxed.${name}`, source, disks, rules, LIMIT_S);
    clearTimeout(timer);
    return text;
  }

  /** What the program makes of each size that the checker wants, up to the first that fails. */
  async outputs(source: string, options: Options): Promise<Record<string, string>> {
    const outputs: Record<string, string> = {};
    for (const disks of await toolsWorker.call("code.sizes", options)) {
      const text = await this.run("output", source, disks, options.rules || "classic");
      outputs[disks] = text ?? `it had to be stopped, after up to ${LIMIT_S} seconds\n`;
      if (!text?.startsWith("\n")) break;
    }
    return outputs;
  }

  end(): void {
    this.hasEnded = true;
    this.frame.remove();
    this.channel.port1.close();
    this.answer(null);
  }

  private ask(...call: unknown[]): Promise<string | null> {
    return new Promise((resolve) => {
      this.answer = resolve;
      if (this.hasEnded) resolve(null);
      else this.channel.port1.postMessage(call);
    });
  }

  private async start(): Promise<void> {
    const [frameScript, workerScript] = await Promise.all([
      unpack(payload("sandbox")).text(),
      unpack(payload("worker")).text(),
    ]);
    if (this.hasEnded) return;
    const { frame } = this;
    frame.hidden = true;
    frame.sandbox.add("allow-scripts");
    frame.srcdoc = `<script>${frameScript}<\/script>`;
    frame.onload = () => {
      const payloads = Object.fromEntries(PYTHON.map((name) => [name, payload(name)]));
      frame.contentWindow?.postMessage([workerScript, payloads], "*", [this.channel.port2]);
    };
    document.body.append(frame);
    await this.ask("sandboxed.ready");
  }
}

let spare: Sandbox | undefined;

/** Starts the next sandbox now, since Python takes a second or two to start. */
export function prepareSandbox(): void {
  spare ??= new Sandbox();
}

/** A sandbox that no program has touched. The caller must `end` it. */
export function takeSandbox(): Sandbox {
  const sandbox = spare ?? new Sandbox();
  spare = undefined;
  return sandbox;
}

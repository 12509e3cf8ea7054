/**
 * The only script of the sandbox's frame. It starts a Python worker, and passes calls to it.
 *
 * A student's program runs in that worker, and can send messages as it likes. So this passes on one
 * answer of limited size for each call, and ends the worker if it sends anything else.
 */

import type { FromWorker, Payloads, ToWorker } from "../python/messages.ts";

const LONGEST_ANSWER = 30_000_000;

/** Runs in the worker, before Pyodide. A program that fills memory then gets a MemoryError. */
function limitMemory(): void {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages: number) {
    if (this.buffer.byteLength + pages * 65_536 > 400e6) throw new RangeError("Out of memory");
    return grow.call(this, pages);
  };
}

function serve(page: MessagePort, script: string, payloads: Payloads): void {
  const source = new Blob([`(${limitMemory})();`, script], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(source));
  let [hasStarted, isAsked] = [false, false];

  worker.postMessage({ kind: "start", payloads } satisfies ToWorker);
  page.onmessage = ({ data: [name, ...args] }) => {
    isAsked = true;
    worker.postMessage({ kind: "call", id: 0, name, args, waits: false } satisfies ToWorker);
  };
  worker.onmessage = ({ data }: MessageEvent<FromWorker | undefined>) => {
    if (!hasStarted && data?.kind === "starting") return;
    const answer = (data as { outcome?: { value?: unknown } } | undefined)?.outcome?.value;
    const isSound = isAsked && typeof answer === "string" && answer.length <= LONGEST_ANSWER;
    [hasStarted, isAsked] = [true, false];
    page.postMessage(isSound ? answer : null);
    if (isSound) return;
    worker.terminate();
    worker.onmessage = null;
  };
}

addEventListener("message", ({ data, ports: [page] }) => page && serve(page, data[0], data[1]), {
  once: true,
});

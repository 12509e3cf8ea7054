/** Starts Pyodide from files that are packed into the page, and passes calls to hanoi_web.call. */

import type { loadPyodide, PyodideAPI } from "pyodide";
import type { PyBuffer } from "pyodide/ffi";
import { type FromWorker, type Outcome, type Payloads, type ToWorker, unpack } from "./messages.ts";
import { SerialInbox } from "./serial-inbox.ts";

const inbox = new SerialInbox();
let python: Promise<PyodideAPI>;
let answer = (_value: unknown) => {};

function post(message: FromWorker): void {
  postMessage(message);
}

/** Python imports this as `browser`; web/typings/browser.pyi gives its types. */
const browser = {
  serial_write: (data: PyBuffer) => post({ kind: "serial", data: data.toJs() }),
  serial_read: (waitS: number) => inbox.take(waitS * 1000),
  serial_opens: (waitS: number) => inbox.opens(waitS * 1000),
  ask_page: (name: string, argumentsJson: string) =>
    new Promise((resolve) => {
      answer = resolve;
      post({ kind: "question", name, args: JSON.parse(argumentsJson) });
    }),
};

async function importPayload(base64: string | undefined) {
  const source = unpack(base64, "text/javascript");
  return import(URL.createObjectURL(await source.blob()));
}

async function start(payloads: Payloads): Promise<PyodideAPI> {
  // A page that is opened from a file can start only a classic worker, not a module worker.
  // Pyodide refuses to run in one, which it recognises by importScripts, so that is hidden.
  Object.assign(globalThis, { importScripts: undefined });
  const wasm = unpack(payloads.wasm, "application/wasm");
  const stdlib = unpack(payloads.stdlib);
  Object.assign(globalThis, {
    fetch: async (url: URL) => (`${url}`.endsWith(".wasm") ? wasm : stdlib),
  });

  const [loader, runtime, lock] = await Promise.all([
    importPayload(payloads.loader),
    importPayload(payloads.runtime),
    unpack(payloads.lock).text(),
  ]);
  post({ kind: "starting", fraction: 0.35 });
  const pyodide = await (loader.loadPyodide as typeof loadPyodide)({
    indexURL: "file:///",
    createPyodideModule: runtime.default,
    lockFileContents: lock,
    env: { TZ: Intl.DateTimeFormat().resolvedOptions().timeZone },
  });
  post({ kind: "starting", fraction: 0.8 });
  for (const archive of [payloads.project, payloads.wheels]) {
    if (archive) pyodide.unpackArchive(await unpack(archive).arrayBuffer(), "zip");
  }
  pyodide.registerJsModule("browser", browser);
  post({ kind: "starting", fraction: 0.9 });
  return pyodide;
}

async function call(name: string, args: unknown[], waits: boolean): Promise<Outcome> {
  try {
    const pyodide = await python;
    const entry = pyodide.pyimport("hanoi_web.call");
    const converted = pyodide.toPy(args);
    try {
      return JSON.parse(
        waits ? await entry.callPromising(name, converted) : entry(name, converted),
      );
    } finally {
      converted.destroy();
      entry.destroy();
    }
  } catch (error) {
    console.error(error);
    const cause = `${error}`.trim().split("\n").at(-1);
    const text = `Python failed (${cause}). Reload the page, in an up-to-date browser.`;
    return { problems: [{ text }] };
  }
}

addEventListener("message", async ({ data: message }: MessageEvent<ToWorker>) => {
  if (message.kind === "start") {
    python = start(message.payloads);
  } else if (message.kind === "serial") {
    inbox.put(message.data);
  } else if (message.kind === "answer") {
    answer(message.value);
  } else {
    const outcome = await call(message.name, message.args, message.waits);
    post({ kind: "outcome", id: message.id, outcome });
  }
});

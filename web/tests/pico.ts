/** An emulated Pico behind a stand-in for `navigator.serial`, since Chromium lists no ptys. */

import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Page } from "@playwright/test";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PYTHON = `${ROOT}.venv/bin/python`;

/** Runs in the page. Bytes cross as strings, a character each; null says that the cable is out. */
function standIn(): void {
  const cable = window as unknown as {
    cableIsHeld(): Promise<boolean>;
    cableOpen(): Promise<void>;
    cableClose(): Promise<void>;
    cableRead(): Promise<string | null>;
    cableWrite(text: string): Promise<void>;
  };
  let overruns = false;
  addEventListener("overrun", () => {
    overruns = true;
  });
  // As in a browser, an overrun gives the port a new stream, and an unplugging leaves it none.
  function newReadable(): ReadableStream {
    async function pull(stream: ReadableStreamDefaultController) {
      const text = await cable.cableRead();
      if (text === null || overruns) {
        overruns = false;
        Object.assign(port, { readable: text === null ? null : newReadable() });
        throw new DOMException(
          "A read failed.",
          text === null ? "NetworkError" : "BufferOverrunError",
        );
      }
      stream.enqueue(Uint8Array.from(text, (character) => character.charCodeAt(0)));
    }
    return new ReadableStream({ pull }, { highWaterMark: 0 });
  }
  const port = {
    // Like a Pico, it is silent until the host says that it is ready.
    async setSignals({ dataTerminalReady }: SerialOutputSignals) {
      if (dataTerminalReady) await cable.cableOpen();
    },
    async open() {
      if (await cable.cableIsHeld())
        throw new DOMException("Failed to open serial port.", "NetworkError");
      const readable = newReadable();
      const writable = new WritableStream({
        write: (data) => cable.cableWrite(String.fromCharCode(...data)),
      });
      Object.assign(port, { readable, writable });
    },
    close: () => cable.cableClose(),
  };
  const serial = Object.assign(new EventTarget(), { requestPort: async () => port });
  Object.defineProperty(navigator, "serial", { value: serial });
  addEventListener("plugged-in", () => {
    serial.dispatchEvent(Object.defineProperty(new Event("connect"), "target", { value: port }));
  });
}

export class Pico {
  /** All that the page has sent. */
  received = "";
  /** Whether another program has the port, so that the browser cannot open it. */
  isHeld = false;
  private socket: Socket | undefined;
  private chunks: AsyncIterator<string> | undefined;

  private constructor(
    private readonly page: Page,
    private readonly simulator: ChildProcess,
    private readonly address: string,
  ) {}

  /** Starts `hanoi sim` with these options, and offers it to the page. */
  static async start(page: Page, ...options: string[]): Promise<Pico> {
    const simulator = spawn(PYTHON, ["-m", "hanoi", "sim", "--tcp", "0", ...options], {
      cwd: ROOT,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const { value: address } = await createInterface(simulator.stdout)
      [Symbol.asyncIterator]()
      .next();
    if (!address) throw new Error("hanoi sim did not start; the cause is above.");
    const pico = new Pico(page, simulator, address);
    await page.exposeFunction("cableIsHeld", () => pico.isHeld);
    await page.exposeFunction("cableOpen", () => pico.open());
    await page.exposeFunction("cableClose", () => pico.unplug());
    await page.exposeFunction("cableRead", () => pico.read());
    await page.exposeFunction("cableWrite", (text: string) => {
      pico.received += text;
      pico.socket?.write(text, "latin1");
    });
    await page.addInitScript(standIn);
    return pico;
  }

  unplug(): void {
    this.socket?.destroy();
    this.socket = undefined;
  }

  get isOpen(): boolean {
    return !!this.socket;
  }

  /** The next bytes from the board are lost, with an error that the browser recovers from. */
  overrun(): Promise<unknown> {
    return this.page.evaluate(() => dispatchEvent(new Event("overrun")));
  }

  plugIn(): Promise<unknown> {
    return this.page.evaluate(() => dispatchEvent(new Event("plugged-in")));
  }

  /** Runs a script of this folder on the board's port, which the page must not have open. */
  async run(script: string): Promise<void> {
    const env = { ...process.env, PYTHONPATH: "tests" };
    await promisify(execFile)(PYTHON, [`web/tests/${script}`, this.address], { cwd: ROOT, env });
  }

  stop(): void {
    this.unplug();
    this.simulator.kill();
  }

  private async open(): Promise<void> {
    const { hostname, port } = new URL(this.address);
    this.socket = connect({ host: hostname, port: Number(port), noDelay: true });
    this.chunks = this.socket.setEncoding("latin1")[Symbol.asyncIterator]();
    await once(this.socket, "connect");
  }

  private async read(): Promise<string | null> {
    return (await this.chunks?.next().catch(() => undefined))?.value ?? null;
  }
}

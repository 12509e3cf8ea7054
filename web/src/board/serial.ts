/** Moves bytes between a Web Serial port and the worker that runs the client. */

import { talker } from "../python/client.ts";

const RASPBERRY_PI_VENDOR = 0x2e8a;
const BUFFER_BYTES = 65_536;

/** Reading a port from blocking Python also takes a browser that can suspend WebAssembly. */
export const canUseSerial = !!navigator.serial && "Suspending" in WebAssembly;

/** Undefined if the browser's chooser is closed. */
export async function choosePort(anyMaker: boolean): Promise<SerialPort | undefined> {
  const filters = anyMaker ? [] : [{ usbVendorId: RASPBERRY_PI_VENDOR }];
  try {
    return await navigator.serial.requestPort({ filters });
  } catch (error) {
    if (error instanceof DOMException && error.name === "NotFoundError") return undefined;
    throw error;
  }
}

export interface OpenPort {
  /** Resolves once the port is closed, whether by `close` or by being unplugged. */
  closed: Promise<void>;
  close(): Promise<void>;
}

export async function openPort(port: SerialPort): Promise<OpenPort> {
  await port.open({ baudRate: 115_200, bufferSize: BUFFER_BYTES });
  const reader = (port.readable as ReadableStream<Uint8Array>).getReader();
  const writer = (port.writable as WritableStream<Uint8Array>).getWriter();
  // A port that fails is noticed by its reader, so no other failure needs an answer.
  const ignore = () => {};
  // MicroPython sends nothing until this is set, and not every system sets it on opening.
  await port.setSignals({ dataTerminalReady: true }).catch(ignore);
  talker.onSerial = (data) => void writer.write(data).catch(ignore);
  await talker.post({ kind: "serial", data: new Uint8Array() });

  async function readUntilClosed(): Promise<void> {
    for (;;) {
      const data = (await reader.read().catch(ignore))?.value;
      if (!data) break;
      if (data.length) talker.post({ kind: "serial", data });
    }
    talker.onSerial = ignore;
    await talker.post({ kind: "serial", data: null });
    await writer.abort().catch(ignore);
    reader.releaseLock();
    writer.releaseLock();
    await port.close().catch(ignore);
  }

  const closed = readUntilClosed();
  return {
    closed,
    close: () =>
      reader
        .cancel()
        .catch(ignore)
        .then(() => closed),
  };
}

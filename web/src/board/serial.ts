/** Moves bytes between a Web Serial port and the worker that runs the client. */

import { serialWorker } from "../python/client.ts";

const RASPBERRY_PI_VENDOR = 0x2e8a;
const BUFFER_BYTES = 65_536;

/** Reading a port from blocking Python also takes a browser that can suspend WebAssembly. */
export const canUseSerial = !!navigator.serial && "Suspending" in WebAssembly;

/** Lets the person choose a port. The result is undefined if they cancel. */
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

// A port that fails is noticed by its reader, so no other failure needs handling.
function ignore(): undefined {}

export async function openPort(port: SerialPort): Promise<OpenPort> {
  await port.open({ baudRate: 115_200, bufferSize: BUFFER_BYTES });
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  let writer = port.writable?.getWriter();
  let isClosing = false;
  // MicroPython sends nothing until DTR is set, and not every system sets it on opening.
  await port.setSignals({ dataTerminalReady: true }).catch(ignore);
  serialWorker.onSerial = (data) => void writer?.write(data).catch(renewWriter);
  await serialWorker.post({ kind: "serial", data: new Uint8Array() });

  // After an error that it can recover from, such as an overrun, the browser gives the port a new
  // stream. After an unplugging it gives none. The protocol asks again for any bytes that were lost.
  function renewWriter(): void {
    if (!isClosing && port.writable && !port.writable.locked) writer = port.writable.getWriter();
  }

  async function readUntilClosed(): Promise<void> {
    while (port.readable && !isClosing) {
      reader = (port.readable as ReadableStream<Uint8Array>).getReader();
      try {
        for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
          if (chunk.value.length) serialWorker.post({ kind: "serial", data: chunk.value });
        }
        isClosing = true;
      } catch {}
      reader.releaseLock();
    }
    isClosing = true;
    serialWorker.onSerial = ignore;
    await serialWorker.post({ kind: "serial", data: null });
    await writer?.abort().catch(ignore);
    writer?.releaseLock();
    await port.close().catch(ignore);
  }

  const closed = readUntilClosed();
  return {
    closed,
    async close() {
      isClosing = true;
      await reader?.cancel().catch(ignore);
      await closed;
    },
  };
}

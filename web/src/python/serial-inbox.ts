// A board sends events even while Python is not reading. Past this many chunks, the oldest go.
const MOST_CHUNKS = 4096;

/** Bytes from the serial port, held until Python reads them. */
export class SerialInbox {
  private chunks: Uint8Array[] = [];
  private open = false;
  private wake = () => {};

  /** An empty chunk says that a port has opened, and null that it has gone. */
  put(chunk: Uint8Array | null): void {
    this.open = chunk !== null;
    if (!chunk?.length) this.chunks = [];
    else if (this.chunks.push(chunk) > MOST_CHUNKS) this.chunks.shift();
    this.wake();
  }

  /** The next chunk, which is empty if none comes in time. It is undefined if the port has gone. */
  async take(waitMs: number): Promise<Uint8Array | undefined> {
    if (this.open && !this.chunks.length) await this.nextChunk(waitMs);
    return this.open ? (this.chunks.shift() ?? new Uint8Array()) : undefined;
  }

  /** Whether a port is open by the end of the wait. */
  async opens(waitMs: number): Promise<boolean> {
    const deadlineMs = performance.now() + waitMs;
    while (!this.open && performance.now() < deadlineMs) {
      await this.nextChunk(deadlineMs - performance.now());
    }
    return this.open;
  }

  private nextChunk(waitMs: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, waitMs);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}

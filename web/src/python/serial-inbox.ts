/** Bytes from the serial port, held until Python reads them. */
export class SerialInbox {
  private chunks: Uint8Array[] = [];
  private open = false;
  private wake = () => {};

  /** An empty chunk says that a port has opened, and null that it has gone. */
  put(chunk: Uint8Array | null): void {
    this.open = chunk !== null;
    if (chunk?.length) this.chunks.push(chunk);
    else this.chunks = [];
    this.wake();
  }

  /** The next chunk; an empty one after the wait; undefined if the port has gone. */
  async take(waitMs: number): Promise<Uint8Array | undefined> {
    if (this.open && !this.chunks.length) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, waitMs);
        this.wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    return this.open ? (this.chunks.shift() ?? new Uint8Array()) : undefined;
  }
}

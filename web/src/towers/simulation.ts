import { useEffect } from "preact/hooks";
import type { Reply } from "../python/api.ts";
import { liveWorker, messageOf } from "../python/client.ts";
import { ShownBoard } from "./shown-board.ts";

const FRAME_MS = 1000 / 60;
const MOST_FRAMES_AT_ONCE = 6; // after a longer stall the board falls behind, and does not rush

/** A virtual board that is only watched, such as Build's preview. Play's is in play/game.ts. */
export class Simulation extends ShownBoard {
  private started = false;

  constructor(readonly name: string) {
    super();
  }

  /** Powers up a new board with a config. */
  async start(configJson: string): Promise<void> {
    await liveWorker.call("virtual.start", this.name, configJson);
    this.started = true;
  }

  async advance(frames: number): Promise<void> {
    if (this.started) this.show(await liveWorker.call("virtual.frame", this.name, frames));
  }

  send(command: string): Promise<Reply> {
    return liveWorker.call("virtual.send", this.name, command);
  }

  protected async carryOut(): Promise<undefined> {}
}

/** A virtual board's time passes only while a component that calls this is on screen. */
export function useRunning(simulation: ShownBoard & Pick<Simulation, "advance">): void {
  useEffect(() => {
    let request = requestAnimationFrame(tick);
    let shownMs = performance.now();
    let busy = false;

    function tick(nowMs: number): void {
      request = requestAnimationFrame(tick);
      const frames = Math.round((nowMs - shownMs) / FRAME_MS);
      if (busy || frames < 1) return;
      busy = true;
      shownMs += frames * FRAME_MS;
      simulation
        .advance(Math.min(frames, MOST_FRAMES_AT_ONCE))
        .then(() => {
          busy = false;
        })
        .catch((error) => simulation.showNote({ text: messageOf(error) }));
    }

    return () => cancelAnimationFrame(request);
  }, [simulation]);
}

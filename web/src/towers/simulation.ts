import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Place, Reply } from "../python/api.ts";
import { live, messageOf } from "../python/client.ts";
import { Puppet } from "./puppet.ts";

const FRAME_MS = 1000 / 60;
const MOST_FRAMES_AT_ONCE = 6; // after a longer stall the board loses time, and does not rush

/** A virtual board. Its time passes only while `useRunning` has it on screen. */
export class Simulation extends Puppet {
  readonly place = signal<Place>({});
  readonly pitchHz = signal(0);
  private started = false;

  constructor(readonly name: string) {
    super();
  }

  /** Powers up a new board with a config. */
  async start(configJson: string): Promise<void> {
    await live.call("stage.start", this.name, configJson);
    this.started = true;
  }

  /** Changes to a board with other LEDs, and keeps the place. */
  async showAs(look: string): Promise<void> {
    await live.call("stage.show_as", this.name, look);
    this.started = true;
  }

  async goTo(place: Place): Promise<void> {
    this.note.value = undefined;
    await live
      .call("stage.go_to", this.name, place)
      .catch((error) => this.remark({ text: messageOf(error) }));
  }

  async advance(frames: number): Promise<void> {
    if (!this.started) return;
    const frame = await live.call("stage.frame", this.name, frames);
    this.show(frame);
    this.pitchHz.value = frame.pitchHz;
    if (JSON.stringify(frame.place) !== JSON.stringify(this.place.value)) {
      this.place.value = frame.place;
    }
  }

  protected ask(command: string): Promise<Reply> {
    return live.call("stage.send", this.name, command);
  }
}

export function useRunning(simulation: Simulation): void {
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
        .catch((error) => simulation.remark({ text: messageOf(error) }));
    }

    return () => {
      cancelAnimationFrame(request);
      simulation.pitchHz.value = 0;
    };
  }, [simulation]);
}

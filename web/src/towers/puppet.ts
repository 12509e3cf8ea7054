import { batch, signal } from "@preact/signals";
import type { Frame, Picture, Reply, Status } from "../python/api.ts";
import { messageOf } from "../python/client.ts";
import { latestOnly } from "../ui/latest.ts";

const NOTE_MS = 4000;

/** A remark on the last thing done, and the pegs that it is about. */
export interface Note {
  text: string;
  wrongPeg?: string;
  hint?: { from: string; to: string };
}

/** A board that the page shows and steers, virtual or real. */
export abstract class Puppet {
  readonly picture = signal<Picture | undefined>(undefined);
  readonly status = signal<Status | undefined>(undefined);
  readonly note = signal<Note | undefined>(undefined);
  private noteTimer = 0;

  protected abstract ask(command: string): Promise<Reply>;

  /** Runs serial commands in turn. A refusal becomes the note. */
  async send(...commands: string[]): Promise<Reply | undefined> {
    this.note.value = undefined;
    try {
      // All are queued at once, so that nothing comes between them.
      return (await Promise.all(commands.map((command) => this.ask(command)))).at(-1);
    } catch (error) {
      this.remark({ text: messageOf(error) });
      return undefined;
    }
  }

  /** A drag outruns the board, so only its latest place is sent. */
  readonly seek = latestOnly(async (move: bigint) => {
    await this.send("pause", `seek ${move}`);
  });

  /** A tap on a tower. During the show it takes over, from where the disks stand. */
  async tap(peg: string): Promise<void> {
    const status = this.status.value;
    if (!status || status.state === "won") return;
    if (status.mode === "play" || status.servos) await this.send(`press ${peg}`);
    else if (status.left === "0") await this.send(`play ${status.position.length}`);
    else await this.send(`play ${status.position} ${status.to}`, `press ${peg}`);
  }

  async hint(): Promise<void> {
    const [, disk, from, to] = (await this.send("hint"))?.next?.match(/(\d+):(.)->(.)/) ?? [];
    if (!from || !to) return;
    this.remark({ text: `Hint: move disk ${disk} from ${from} to ${to}.`, hint: { from, to } });
  }

  remark(note: Note): void {
    this.note.value = note;
    clearTimeout(this.noteTimer);
    this.noteTimer = window.setTimeout(
      () => {
        this.note.value = undefined;
      },
      NOTE_MS * Math.max(note.text.length / 50, 1),
    );
  }

  protected show({ picture, status, events }: Frame): void {
    batch(() => {
      if (picture.pixels !== this.picture.value?.pixels) this.picture.value = picture;
      if (JSON.stringify(status) !== JSON.stringify(this.status.value)) this.status.value = status;
      for (const [kind, peg] of events.map((event) => event.split(" "))) {
        if (kind === "refused") this.remark({ text: refusal(status, peg), wrongPeg: peg });
      }
    });
  }
}

function refusal(status: Status, peg = ""): string {
  if (status.held) return "A disk cannot go on a smaller one.";
  return status.position.includes(peg) ? "That cannot be done now." : `Peg ${peg} is empty.`;
}

import { batch, signal } from "@preact/signals";
import type { Control, Frame, Note, Picture, Status } from "../python/api.ts";
import { messageOf } from "../python/client.ts";
import { latestOnly } from "../ui/latest.ts";

const NOTE_MS = 4000;
const CHARACTERS_READ_IN_NOTE_MS = 50;

/** A note may have a button. */
export type ShownNote = Note & { action?: { label: string; act(): void } };

/** A board that is on screen, virtual or real. Python decides what each of its controls does. */
export abstract class ShownBoard {
  readonly picture = signal<Picture | undefined>(undefined);
  readonly status = signal<Status | undefined>(undefined);
  readonly note = signal<ShownNote | undefined>(undefined);
  private noteTimer = 0;

  protected abstract carryOut(control: Control, values: string[]): Promise<ShownNote | undefined>;

  /** Resolves to whether the control could be used. If not, the note says why. */
  use(control: Control, ...values: string[]): Promise<boolean> {
    return this.noting(() => this.carryOut(control, values));
  }

  /** A drag along the slider is faster than the board, so only its latest place is sent. */
  readonly seek = latestOnly(async (move: bigint) => {
    await this.use("seek", `${move}`);
  });

  showNote(note: ShownNote | undefined): void {
    this.note.value = note;
    clearTimeout(this.noteTimer);
    if (!note) return;
    const lengths = Math.max(note.text.length / CHARACTERS_READ_IN_NOTE_MS, note.action ? 2 : 1);
    this.noteTimer = window.setTimeout(() => this.showNote(undefined), NOTE_MS * lengths);
  }

  /** Shows the note that some work ends with, or its failure. Resolves to whether it succeeded. */
  protected async noting(work: () => Promise<ShownNote | undefined>): Promise<boolean> {
    try {
      this.showNote(await work());
      return true;
    } catch (error) {
      this.showNote({ text: messageOf(error) });
      return false;
    }
  }

  protected show({ picture, status }: Frame): void {
    batch(() => {
      if (picture.pixels !== this.picture.value?.pixels) this.picture.value = picture;
      if (JSON.stringify(status) !== JSON.stringify(this.status.value)) this.status.value = status;
    });
  }
}

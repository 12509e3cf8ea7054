/** The virtual board that Play and Learn share, with its show and its game, and how it looks. */

import { signal } from "@preact/signals";
import { counted, grouped } from "../format.ts";
import type { Control, Note, Place, PlayerFrame, Position } from "../python/api.ts";
import { liveWorker, messageOf } from "../python/client.ts";
import { migrate, preference } from "../storage.ts";
import { diskColours } from "../towers/disks.tsx";
import { ShownBoard } from "../towers/shown-board.ts";
import { prefersStillness } from "../ui/theme.ts";
import { Work } from "../work/work.ts";
import { playWhenOn } from "./sound.ts";

const MOST_MOVES_NOT_MISSED = 31; // all of the show that the page opens with

export const LOOKS = { matrix: "Matrix", strips: "Strips", disks: "Disks" };
export type Look = keyof typeof LOOKS;

export const look = preference<Look>("look", prefersStillness() ? "disks" : "matrix");
const playing = preference("playing", false);

function describePuzzle({ disks, from, position, to, goal, rules }: Place): string {
  const start = position ?? `${counted(disks ?? 5, "disk")} from ${from}`;
  return `${start} to ${goal ?? to}${rules ? `, ${rules} rules` : ""}`;
}

function placeWork(noun: string, progress: (place: Place) => string): Work<Place> {
  return new Work<Place>({
    noun,
    plural: `${noun}s`,
    views: ["play", "learn"],
    blank: {},
    describe: (place) => progress(place) && `${describePuzzle(place)}: ${progress(place)}`,
    open: (place) => game.goTo(place),
  });
}

const games = placeWork("game", ({ game: moves }) =>
  moves ? counted(moves.length >> 1, "move") : "",
);
// A show that has only just been running is nobody's work, and would crowd out those that are.
const shows = placeWork("show", ({ move = "0", state }) =>
  Number(move) > (state === "paused" ? 0 : MOST_MOVES_NOT_MISSED) ? `at move ${grouped(move)}` : "",
);

migrate<Place>("place", (place) => {
  playing.value = "game" in place;
  (playing.value ? games : shows).replace(place);
});

class Player extends ShownBoard {
  readonly pitchHz = signal(0);

  /** Of the show or the game, whichever is on view. */
  place(): Place {
    return (playing.value ? games : shows).current.value;
  }

  async advance(frames: number): Promise<void> {
    const frame = await liveWorker.call("player.frame", frames);
    this.take(frame);
    this.pitchHz.value = frame.pitchHz;
  }

  /** For when it leaves the screen. This waits for any frame that is still on its way. */
  async silence(): Promise<void> {
    await this.advance(0);
    this.pitchHz.value = 0;
  }

  /** Opens a link's show or game. A bad link changes nothing, and gets a note. */
  goTo(place: Place): Promise<boolean> {
    return this.noting(async () => this.take(await liveWorker.call("player.go_to", place)));
  }

  visit(position: Position): Promise<boolean> {
    return this.noting(async () => this.take(await liveWorker.call("learn.visit", position)));
  }

  /** Shows a frame, keeps its place, and returns its note. */
  take(frame: PlayerFrame): Note | undefined {
    playing.value = frame.status.playing;
    const work = frame.status.playing ? games : shows;
    if (frame.beforeDrag) work.edit(frame.beforeDrag);
    if (frame.isNew) work.replace(frame.place);
    else work.edit(frame.place);
    this.show(frame);
    return frame.note;
  }

  protected async carryOut(control: Control, values: string[]): Promise<Note | undefined> {
    return this.take(await liveWorker.call("player.use", control, values));
  }
}

export const game = new Player();

export async function changeLook(next: Look): Promise<void> {
  look.value = next;
  game.take(await liveWorker.call("player.change_look", next));
}

function stillIfPreferred(place: Place): Place {
  return prefersStillness() ? { ...place, state: "paused" } : place;
}

function startBoard(): Promise<PlayerFrame> {
  const show = stillIfPreferred(shows.current.value);
  return liveWorker.call("player.start", look.value, show, games.current.value, playing.value);
}

export async function startGame(linked: Place | undefined): Promise<void> {
  diskColours.value = await liveWorker.call("virtual.disk_colours");
  if (!(look.value in LOOKS)) look.value = "matrix";
  const frame = await startBoard().catch((error) => {
    // What was stored cannot be opened. It is set aside, so that the page can still start.
    game.showNote({ text: messageOf(error) });
    shows.replace({});
    games.replace({});
    return startBoard();
  });
  game.take(frame);
  if (linked) await game.goTo(stillIfPreferred(linked));
  playWhenOn(game.pitchHz);
}

/** The virtual board that Play and Learn share, and how it is shown. */

import { effect } from "@preact/signals";
import type { Place } from "../python/api.ts";
import { live } from "../python/client.ts";
import { stored } from "../stored.ts";
import { diskColours } from "../towers/disks.tsx";
import { Simulation } from "../towers/simulation.ts";
import { prefersStillness } from "../ui/theme.ts";
import { playWhenOn } from "./sound.ts";

export const LOOKS = { matrix: "Matrix", strips: "Strips", disks: "Disks" };
export type Look = keyof typeof LOOKS;

export const look = stored<Look>("look", prefersStillness() ? "disks" : "matrix");
export const game = new Simulation("game");
const savedPlace = stored<Place>("place", {});

export async function changeLook(next: Look): Promise<void> {
  look.value = next;
  await game.showAs(next);
}

export async function startGame(linked: Place | undefined): Promise<void> {
  const place = linked ?? savedPlace.value;
  diskColours.value = await live.call("stage.disk_colours");
  await changeLook(look.value in LOOKS ? look.value : "matrix");
  await game.goTo(prefersStillness() ? { ...place, state: "paused" } : place);
  await game.advance(0);
  effect(() => {
    savedPlace.value = game.place.value;
  });
  playWhenOn(game.pitchHz);
}

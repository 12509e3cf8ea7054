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

/** Plain disks need only the position, so they get the board that is cheapest to run. */
export function configFor(shown: Look): Promise<string> {
  return live.call("stage.config_for", shown === "matrix" ? "matrix" : "strips");
}

export async function changeLook(next: Look): Promise<void> {
  await game.start(await configFor(next), game.place.value);
  look.value = next;
}

export async function startGame(linked: Place | undefined): Promise<void> {
  const place = linked ?? savedPlace.value;
  diskColours.value = await live.call("stage.disk_colours");
  await game.start(
    await configFor(look.value),
    prefersStillness() ? { ...place, state: "paused" } : place,
  );
  effect(() => {
    savedPlace.value = game.place.value;
  });
  playWhenOn(game.pitchHz);
}

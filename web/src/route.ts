/** The address after `#` names a view. After a `?` it may have a link's keys; see docs/web.md. */

import { signal } from "@preact/signals";
import type { Place } from "./python/api.ts";

export const VIEWS = ["play", "learn", "code", "check", "build", "board"] as const;
export type View = (typeof VIEWS)[number];

export const view = signal<View>("play");

/** Shows the address's view and returns its keys. They are removed from the address, so that a
 * reload does not open the link again. */
export function followAddress(): Place | undefined {
  const [name, query] = location.hash.slice(1).split("?");
  view.value = VIEWS.find((known) => known === name) ?? "play";
  if (!query) return undefined;
  history.replaceState(null, "", `#${view.value}`);
  // To URLSearchParams a plus is a space, but here it is a sum, as in 2^63+1.
  return Object.fromEntries(new URLSearchParams(query.replaceAll("+", "%2B")));
}

export function linkTo(place: Place): string {
  return new URL(`#${view.value}?${new URLSearchParams(place)}`, location.href).href;
}

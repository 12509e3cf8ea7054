/** Starts the page. index.html's loading screen stays until the firmware has drawn a frame. */

import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app.tsx";
import { takeProgram } from "./code/program.ts";
import { game, startGame } from "./play/game.ts";
import { liveWorker, messageOf } from "./python/client.ts";
import { followAddress } from "./route.ts";

const splash = document.getElementById("splash");
const bar = splash?.querySelector("progress");

effect(() => {
  if (bar && liveWorker.started.value) bar.value = liveWorker.started.value;
});

function openAddress(): void {
  const place = takeProgram(followAddress());
  if (place) game.goTo(place);
}

try {
  await startGame(takeProgram(followAddress()));
  splash?.remove();
  render(<App />, document.getElementById("app") as HTMLElement);
  addEventListener("hashchange", openAddress);
  openAddress(); // the address may have changed while Python was starting
} catch (error) {
  bar?.remove();
  splash?.querySelector("p")?.replaceChildren(messageOf(error));
}

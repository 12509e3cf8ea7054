/** Makes a connected board follow the replay, with the serial commands `setup` and `move`. */

import { whenFree } from "../board/connection.ts";
import type { Scene } from "../python/api.ts";
import { serialWorker } from "../python/client.ts";

const POLL_MS = 20;

/** The puzzle that the board was last told of, or "" if that is not known. */
let onBoard = "";

function send(command: string): Promise<string> {
  return whenFree(() => serialWorker.call("board.command", command));
}

/** Each question is a call of its own, so that a `stop` from the Board view can come between. */
async function landed(isWanted: () => boolean): Promise<void> {
  while (isWanted() && (await send("move done")) !== "done=yes") {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** Waits for the last disk to land, and starts the move of this scene. Rejects if the board will not. */
export async function showOnBoard(scene: Scene, moveMs: number, isWanted: () => boolean) {
  const puzzleAt = (position: string) => `${scene.rules} ${position} ${scene.to}`;
  const before = puzzleAt(scene.before ?? scene.position);
  const needsSetUp = before !== onBoard;
  onBoard = "";
  if (needsSetUp) await send(`setup ${before}`);
  await send(`pace ${moveMs}`);
  await landed(isWanted);
  if (!isWanted()) return;
  if (scene.move) {
    await send(`move ${scene.move.join(" ")}`).catch((error) => {
      if (!scene.wrongPeg) throw error;
    });
  }
  onBoard = puzzleAt(scene.position);
}

/** Lets the board go home. */
export function releaseBoard(): void {
  if (onBoard) send("setup off").catch(() => {}); // a board that misses this goes home later
  onBoard = "";
}

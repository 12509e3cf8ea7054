/** What the controls and the keys do, to any board. */

import type { Status } from "../python/api.ts";
import type { Puppet } from "../towers/puppet.ts";

const PACES_MS = [1, 5, 20, 50, 100, 250, 500, 1000, 2000, 5000];
const MOST_DISKS = 64;

export type Actions = ReturnType<typeof actionsFor>;

/** An action that cannot be done now is false. */
export function actionsFor(puppet: Puppet, status: Status) {
  const disks = status.position.length;
  const playing = status.mode === "play";
  const sends =
    (...commands: string[]) =>
    () => {
      puppet.send(...commands);
    };
  const resize = (count: number) =>
    count >= 1 && count <= MOST_DISKS && sends(`${playing ? "play" : "new"} ${count}`);
  const pace = (moveMs: number | undefined) => !playing && !!moveMs && sends(`pace ${moveMs}`);
  const unsolved = playing && status.left !== "0";
  // Real disks cannot jump, so a board with servos goes on from where they stand.
  const sized = (command: string) => (status.servos ? command : `${command} ${disks}`);

  return {
    watch: status.servos ? sends("run") : sends(`new ${disks}`, "run"),
    newGame: sends(sized("play")),
    scramble: sends(`deal ${disks}`),
    undo: unsolved && (status.move !== "0" || !!status.held) && sends("undo"),
    hint: unsolved && (() => void puppet.hint()),
    runOrPause: !playing && sends(status.state === "running" ? "pause" : "run"),
    back: !playing && status.move !== "0" && sends("back"),
    step: !playing && status.left !== "0" && sends("step"),
    slower: pace(PACES_MS.find((moveMs) => moveMs > status.moveMs)),
    faster: pace(PACES_MS.findLast((moveMs) => moveMs < status.moveMs)),
    fewerDisks: resize(disks - 1),
    moreDisks: resize(disks + 1),
  };
}

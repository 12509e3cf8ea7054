import { useEffect } from "preact/hooks";
import type { Puppet } from "../towers/puppet.ts";
import { type Actions, actionsFor } from "./actions.ts";

const PEG_KEYS: Record<string, string> = { a: "A", b: "B", c: "C", 1: "A", 2: "B", 3: "C" };
const ACTION_KEYS: Record<string, keyof Actions> = {
  " ": "runOrPause",
  arrowleft: "back",
  arrowright: "step",
  "-": "slower",
  "+": "faster",
  "=": "faster",
  "[": "fewerDisks",
  "]": "moreDisks",
  p: "newGame",
  w: "watch",
  u: "undo",
  h: "hint",
  d: "scramble",
};

export const KEY_HELP = [
  ["A B C", "lift a disk from that peg, or drop it there; 1 2 3 do the same"],
  ["P W", "play a new game; watch the solution"],
  ["U H D", "undo, hint, deal a scramble"],
  ["Space", "pause or run"],
  ["← →", "one move back or forward"],
  ["− +", "slower, faster"],
  ["[ ]", "fewer or more disks"],
] as const;

/** Whether the focused element has its own use for a key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  const within = (selector: string) => target instanceof Element && !!target.closest(selector);
  if (within("dialog, textarea, select, input:not([type=radio])")) return true;
  if (key === " ") return within("button, summary, input");
  return key.startsWith("Arrow") && within("input, [role=slider]");
}

export function useKeys(puppet: Puppet): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const status = puppet.status.value;
      if (!status || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
      const key = event.key.toLowerCase();
      const [peg, name] = [PEG_KEYS[key], ACTION_KEYS[key]];
      const act = peg ? () => puppet.tap(peg) : name && actionsFor(puppet, status)[name];
      if (peg || name) event.preventDefault();
      if (act && !(peg && event.repeat)) act();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [puppet]);
}

import { useEffect } from "preact/hooks";
import type { Control } from "../python/api.ts";
import type { ShownBoard } from "../towers/shown-board.ts";

const PEG_KEYS: Record<string, string> = { a: "A", b: "B", c: "C", 1: "A", 2: "B", 3: "C" };
const CONTROL_KEYS: Record<string, Control> = {
  " ": "pause_or_run",
  arrowleft: "back",
  arrowright: "step",
  "-": "slower",
  "+": "faster",
  "=": "faster",
  "[": "fewer_disks",
  "]": "more_disks",
  p: "new_game",
  w: "watch",
  u: "undo",
  h: "hint",
  d: "scramble",
  v: "next_rules",
};

export const KEY_HELP = [
  ["A B C", "lift a disk from that peg, or drop it there; 1 2 3 do the same"],
  ["P W", "play, or start the game again; watch the solution"],
  ["U H D", "undo, hint, deal a scramble"],
  ["V", "the next variant of the rules: classic, cyclic or adjacent"],
  ["Space", "pause or run"],
  ["← →", "one move back or forward"],
  ["− +", "slower, faster"],
  ["[ ]", "fewer or more disks"],
] as const;

/** The element that a pointer last pressed. It has the focus only as a side effect of the click. */
let clicked: EventTarget | null = null;
addEventListener("pointerdown", ({ target }) => {
  clicked = target instanceof Element ? target.closest("button, summary, input, select") : null;
});
addEventListener("keydown", ({ key }) => {
  if (key === "Tab") clicked = null;
});

/**
 * Whether the focused element needs this key: a text box always, and others if Tab reached them.
 */
function isTaken({ target, key }: KeyboardEvent): boolean {
  const within = (selector: string) => target instanceof Element && !!target.closest(selector);
  if (within("dialog, textarea, input:not([type=radio])")) return true;
  if (target === clicked) return false;
  if (key === " ") return within("button, summary, input, select");
  return within("select") || (key.startsWith("Arrow") && within("input, [role=slider]"));
}

export function useKeys(board: ShownBoard): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
      const key = event.key.toLowerCase();
      const [peg, control] = [PEG_KEYS[key], CONTROL_KEYS[key]];
      if (!peg && !control) return;
      event.preventDefault();
      // Some browsers would still press a focused button when the space bar is released.
      if (event.target === clicked) (clicked as HTMLElement).blur();
      if (control) board.use(control);
      else if (peg && !event.repeat) board.use("tap", peg);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [board]);
}

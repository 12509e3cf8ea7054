import type { ComponentChildren } from "preact";
import type { Gestures } from "./pointer.ts";
import type { ShownBoard } from "./shown-board.ts";
import { Stage } from "./stage.tsx";

interface Props {
  board: ShownBoard;
  /** Numbered disks in place of the board's LEDs. */
  plain?: boolean;
  playable?: boolean;
  children?: ComponentChildren;
}

/** A board's towers, as its LEDs or as plain disks. */
export function Towers({ board, plain, playable, children }: Props) {
  const gestures: Gestures = {
    dragsByTouch: !!board.status.value?.playing,
    tap: (peg) => board.use("tap", peg),
    lift: (peg) => board.use("lift", peg),
    drag: (from, to) => board.use("drag", from, to),
  };
  return (
    <Stage
      layout={board.status.value}
      picture={plain ? undefined : board.picture}
      note={board.note.value}
      gestures={playable ? gestures : undefined}
    >
      {children}
    </Stage>
  );
}

/** Turns a mouse's or a finger's movements over the towers into taps and drags. */

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { PEGS } from "./disks.tsx";

const DRAG_PIXELS = 12;

export interface Gestures {
  dragsByTouch: boolean;
  tap(peg: string): Promise<unknown>;
  /** A drag has begun on this peg. */
  lift(peg: string): Promise<unknown>;
  /** A drag has ended. If it was given up, it ends on the peg where it began. */
  drag(from: string, to: string): Promise<unknown>;
}

function fractionAcross(event: PointerEvent): number {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  return Math.min(Math.max((event.clientX - box.left) / box.width, 0), 0.999);
}

function pegAt(event: PointerEvent): string {
  return PEGS[Math.floor(fractionAcross(event) * PEGS.length)] ?? "A";
}

/** Nothing happens when the pointer goes down, since a finger may be about to scroll the page. */
export function usePointer(gestures: Gestures | undefined) {
  /** Where the dragged disk is, as a fraction of the towers' width. */
  const dragX = useSignal<number | undefined>(undefined);
  const press = useRef<{ peg: string; down: PointerEvent; dragging: boolean } | undefined>(
    undefined,
  );

  /** The press that an event belongs to. A second finger has none. */
  const pressOf = ({ pointerId }: PointerEvent) =>
    press.current?.down.pointerId === pointerId ? press.current : undefined;

  async function finish(gesture: Promise<unknown> | undefined): Promise<void> {
    press.current = undefined;
    await gesture;
    if (!press.current) dragX.value = undefined;
  }

  const handlers = {
    onPointerDown(down: PointerEvent) {
      if (down.button !== 0 || !down.isPrimary) return;
      (down.currentTarget as Element).setPointerCapture(down.pointerId);
      press.current = { peg: pegAt(down), down, dragging: false };
      dragX.value = undefined;
    },
    onPointerMove(event: PointerEvent) {
      const held = pressOf(event);
      if (!held) return;
      const pixels = Math.hypot(
        event.clientX - held.down.clientX,
        event.clientY - held.down.clientY,
      );
      if (!held.dragging && pixels > DRAG_PIXELS) {
        held.dragging = true;
        gestures?.lift(held.peg);
      }
      if (held.dragging) dragX.value = fractionAcross(event);
    },
    onPointerUp(event: PointerEvent) {
      const held = pressOf(event);
      if (held)
        finish(held.dragging ? gestures?.drag(held.peg, pegAt(event)) : gestures?.tap(held.peg));
    },
    onPointerCancel(event: PointerEvent) {
      const held = pressOf(event);
      const mustPutBack = held?.dragging && gestures?.dragsByTouch;
      if (held) finish(mustPutBack ? gestures.drag(held.peg, held.peg) : undefined);
    },
  };
  return { dragX, handlers };
}

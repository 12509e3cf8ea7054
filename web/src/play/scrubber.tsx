/**
 * A slider for up to 2^64 moves. The browser's own slider uses floats, which are exact only to
 * 2^53.
 */

import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { counted, grouped } from "../format.ts";

/** The further the pointer is pulled from the bar, the fewer moves each pixel stands for. */
const COARSE_WITHIN_PIXELS = 40;
const FINEST_AT_PIXELS = 240;

interface Props {
  move: bigint;
  total: bigint;
  onSeek: (move: bigint) => void;
}

export function Scrubber({ move, total, onSeek }: Props) {
  const drag = useRef<{ x: number; move: bigint } | undefined>(undefined);
  const movesPerPixel = useSignal<bigint | undefined>(undefined);
  const within = (wanted: bigint) => (wanted < 0n ? 0n : wanted > total ? total : wanted);

  function follow(event: PointerEvent): void {
    if (!drag.current) return;
    const bar = (event.currentTarget as Element).getBoundingClientRect();
    const x = Math.round(event.clientX - bar.left);
    const width = BigInt(Math.round(bar.width));
    const away = Math.abs(event.clientY - bar.top - bar.height / 2) - COARSE_WITHIN_PIXELS;
    const fineness = Math.min(away / (FINEST_AT_PIXELS - COARSE_WITHIN_PIXELS), 1);
    const coarsest = total / width;
    let wanted = (total * BigInt(x) + width / 2n) / width;
    movesPerPixel.value = coarsest || undefined;
    if (coarsest && fineness > 0) {
      movesPerPixel.value = BigInt(Math.round(Number(coarsest) ** (1 - fineness)));
      wanted = drag.current.move + BigInt(x - drag.current.x) * movesPerPixel.value;
    }
    drag.current = { x, move: within(wanted) };
    onSeek(drag.current.move);
  }

  function grab(event: PointerEvent): void {
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    drag.current = { x: 0, move };
    follow(event);
  }

  function release(): void {
    drag.current = movesPerPixel.value = undefined;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const page = (total + 1n) / 16n || 1n;
    const jumps: Record<string, bigint> = {
      ArrowLeft: -1n,
      ArrowDown: -1n,
      ArrowRight: 1n,
      ArrowUp: 1n,
      PageDown: -page,
      PageUp: page,
      Home: -total,
      End: total,
    };
    const jump = jumps[event.key];
    if (jump === undefined) return;
    event.preventDefault();
    onSeek(within(move + jump));
  }

  const percent = total ? (100 * Number(move)) / Number(total) : 100;
  return (
    <div
      class="scrubber"
      role="slider"
      tabIndex={0}
      aria-label="Move"
      aria-valuemin={0}
      aria-valuemax={100}
      aria-valuenow={Math.round(percent)}
      aria-valuetext={`${grouped(move)} of ${grouped(total)}`}
      style={{ "--at": `${percent}%` }}
      onPointerDown={grab}
      onPointerMove={follow}
      onPointerUp={release}
      onPointerCancel={release}
      onKeyDown={onKeyDown}
    >
      <span class="thumb" />
      {movesPerPixel.value !== undefined && (
        <span class="gear">
          {counted(movesPerPixel.value, "move")} a pixel.
          {movesPerPixel.value > 1n && " Pull away from the bar for fewer."}
        </span>
      )}
    </div>
  );
}

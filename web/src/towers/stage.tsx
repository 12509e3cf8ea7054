/** The towers on a stage: their picture, a button over each peg, and the latest note. */

import { computed, type ReadonlySignal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Picture } from "../python/api.ts";
import { useSize } from "../ui/size.ts";
import { Disks, PEGS, type Standing, stackOf } from "./disks.tsx";
import { aspectOf } from "./lamps.ts";
import { Leds } from "./leds.tsx";
import type { Note } from "./puppet.ts";

const DRAG_PIXELS = 8;
// Strips and plain disks take the shape of the room, within these limits of width over height.
const NARROWEST = 1.15;
const WIDEST = 2.2;

interface Props {
  standing: Standing | undefined;
  /** Without one, the disks are drawn plain. */
  picture?: ReadonlySignal<Picture | undefined>;
  note?: Note;
  names?: string[];
  /** The peg over which a lifted disk hangs, if not its own. */
  heldOver?: string;
  onTap?: (peg: string) => Promise<void>;
  children?: ComponentChildren;
}

function describe({ position, held }: Standing, peg: string): string {
  const stack = stackOf(position, peg);
  if (!stack.length) return "empty";
  return `disks ${stack.join(", ")} from the bottom${held === peg ? "; the top one is lifted" : ""}`;
}

function markOf(note: Note | undefined, peg: string): string {
  if (note?.wrongPeg === peg) return "wrong";
  if (note?.hint?.from === peg) return "hint-from";
  return note?.hint?.to === peg ? "hint-to" : "";
}

/** Pressing on a tower taps it, and letting go over another taps that: so a drag is two taps. */
function useDrag(standing: Standing | undefined, onTap: Props["onTap"]) {
  const dragX = useSignal<number | undefined>(undefined);
  const grip = useRef<{ peg: string; clientX: number } | undefined>(undefined);

  function fractionOf(event: PointerEvent): number {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    return Math.min(Math.max((event.clientX - box.left) / box.width, 0), 0.999);
  }
  const pegAt = (event: PointerEvent) => PEGS[Math.floor(fractionOf(event) * 3)] ?? "A";

  function release(): void {
    grip.current = dragX.value = undefined;
  }

  const handlers = {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      grip.current = { peg: pegAt(event), clientX: event.clientX };
      onTap?.(grip.current.peg);
    },
    onPointerMove(event: PointerEvent) {
      if (!grip.current || standing?.held !== grip.current.peg) return;
      const begun = Math.abs(event.clientX - grip.current.clientX) > DRAG_PIXELS;
      if (begun || dragX.value !== undefined) dragX.value = fractionOf(event);
    },
    onPointerUp(event: PointerEvent) {
      const from = grip.current?.peg;
      const lifted = from && standing?.position.includes(from);
      if (lifted && pegAt(event) !== from) onTap?.(pegAt(event)).then(release);
      else release();
    },
    onPointerCancel: release,
  };
  return { dragX, handlers };
}

export function Stage({ standing, picture, note, names = PEGS, heldOver, onTap, children }: Props) {
  const { dragX, handlers } = useDrag(standing, onTap);
  const ledAspect = useMemo(
    () => computed(() => picture?.value && aspectOf(picture.value)),
    [picture],
  );
  const room = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(room).value;
  const roomAspect = Math.min(Math.max(width / (height || 1), NARROWEST), WIDEST);
  const aspect = ledAspect.value ?? roomAspect;
  const heldX = heldOver ? (PEGS.indexOf(heldOver) + 0.5) / 3 : dragX.value;

  return (
    <div class={picture ? "stage night" : "stage"}>
      <div class="stage-room">
        <div class="stage-fit" ref={room}>
          <div class="towers" style={{ "--aspect": aspect }}>
            <div class="towers-picture">
              {picture && <Leds picture={picture} />}
              {!picture && standing && (
                <Disks
                  standing={standing}
                  aspect={aspect}
                  heldX={heldX}
                  dragged={dragX.value !== undefined}
                />
              )}
            </div>
            <div class={onTap ? "pegs playable" : "pegs"} {...(onTap && handlers)}>
              {standing &&
                PEGS.map((peg, index) => (
                  <button
                    key={peg}
                    type="button"
                    class={markOf(note, peg)}
                    disabled={!onTap}
                    aria-label={`Peg ${names[index]}: ${describe(standing, peg)}`}
                    // A click with no pointer behind it is from a key or a screen reader.
                    onClick={(event) => event.detail === 0 && onTap?.(peg)}
                  >
                    <span class={standing.to === peg ? "peg-name goal" : "peg-name"}>
                      {names[index]}
                    </span>
                  </button>
                ))}
            </div>
          </div>
        </div>
      </div>
      <p class="note" role="status">
        {note?.text && <span>{note.text}</span>}
      </p>
      {children}
    </div>
  );
}

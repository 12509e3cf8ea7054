/** A board's towers on a stage: the picture, a button over each peg, and the latest note. */

import { useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Status } from "../python/api.ts";
import { useSize } from "../ui/size.ts";
import { Disks, PEGS, stackOf } from "./disks.tsx";
import { aspectOf } from "./lamps.ts";
import { Leds } from "./leds.tsx";
import type { Note, Puppet } from "./puppet.ts";

const DRAG_PIXELS = 8;
// Strips and plain disks take the shape of the room, within these limits of width over height.
const NARROWEST = 1.15;
const WIDEST = 2.2;

interface Props {
  puppet: Puppet;
  plain?: boolean;
  playable?: boolean;
  children?: ComponentChildren;
}

function describe(status: Status, peg: string): string {
  const stack = stackOf(status.position, peg);
  const disks = stack.length ? `disks ${stack.join(", ")} from the bottom` : "empty";
  return `Peg ${peg}: ${disks}${status.held === peg ? "; the top one is lifted" : ""}`;
}

function markOf(note: Note | undefined, peg: string): string {
  if (note?.wrongPeg === peg) return "wrong";
  if (note?.hint?.from === peg) return "hint-from";
  return note?.hint?.to === peg ? "hint-to" : "";
}

/** Pressing on a tower taps it, and letting go over another taps that: so a drag is two taps. */
function useDrag(puppet: Puppet) {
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
      puppet.tap(grip.current.peg);
    },
    onPointerMove(event: PointerEvent) {
      if (!grip.current || puppet.status.value?.held !== grip.current.peg) return;
      const begun = Math.abs(event.clientX - grip.current.clientX) > DRAG_PIXELS;
      if (begun || dragX.value !== undefined) dragX.value = fractionOf(event);
    },
    onPointerUp(event: PointerEvent) {
      const from = grip.current?.peg;
      const lifted = from && puppet.status.value?.position.includes(from);
      if (lifted && pegAt(event) !== from) puppet.tap(pegAt(event)).then(release);
      else release();
    },
    onPointerCancel: release,
  };
  return { dragX, handlers };
}

export function Towers({ puppet, plain = false, playable = false, children }: Props) {
  const { dragX, handlers } = useDrag(puppet);
  const ledAspect = useComputed(() => puppet.picture.value && aspectOf(puppet.picture.value));
  const room = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(room).value;
  const roomAspect = Math.min(Math.max(width / (height || 1), NARROWEST), WIDEST);
  const aspect = (!plain && ledAspect.value) || roomAspect;
  const status = puppet.status.value;
  const note = puppet.note.value;

  return (
    <div class={plain ? "stage" : "stage night"}>
      <div class="stage-room">
        <div class="stage-fit" ref={room}>
          <div class="towers" style={{ "--aspect": aspect }}>
            <div class="towers-picture">
              {!plain && <Leds picture={puppet.picture} />}
              {plain && status && <Disks status={status} aspect={aspect} dragX={dragX.value} />}
            </div>
            <div class={playable ? "pegs playable" : "pegs"} {...(playable && handlers)}>
              {status &&
                PEGS.map((peg) => (
                  <button
                    key={peg}
                    type="button"
                    class={markOf(note, peg)}
                    disabled={!playable}
                    aria-label={describe(status, peg)}
                    // A click with no pointer behind it is from a key or a screen reader.
                    onClick={(event) => event.detail === 0 && puppet.tap(peg)}
                  >
                    <span class={status.to === peg ? "peg-name goal" : "peg-name"}>{peg}</span>
                  </button>
                ))}
            </div>
          </div>
        </div>
      </div>{" "}
      <p class="note" role="status">
        {note && <span>{note.text}</span>}
      </p>
      {children}
    </div>
  );
}

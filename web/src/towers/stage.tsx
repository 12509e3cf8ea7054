/** The towers' picture, with a button over each peg and the latest note underneath. */

import { computed, type ReadonlySignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Picture } from "../python/api.ts";
import { Button } from "../ui/controls.tsx";
import { useSize } from "../ui/size.ts";
import { type DiskLayout, Disks, PEGS, stackOf } from "./disks.tsx";
import { aspectOf } from "./lamps.ts";
import { Leds } from "./leds.tsx";
import { type Gestures, usePointer } from "./pointer.ts";
import type { ShownNote } from "./shown-board.ts";

// Strips and plain disks take the shape of the room, within these limits of width over height.
const NARROWEST = 1.15;
const WIDEST = 2.2;

interface Props {
  layout: DiskLayout | undefined;
  /** Without one, the disks are drawn plain. */
  picture?: ReadonlySignal<Picture | undefined>;
  note?: ShownNote;
  /** What the pegs are called. There may be four. */
  names?: string[];
  /** The peg over which a lifted disk hangs, if not its own. */
  heldOver?: string;
  /** Without these, the towers cannot be played. */
  gestures?: Gestures;
  children?: ComponentChildren;
}

function describe({ position, held }: DiskLayout, peg: string): string {
  const stack = stackOf(position, peg);
  if (!stack.length) return "empty";
  return `disks ${stack.join(", ")} from the bottom${held === peg ? "; the top one is lifted" : ""}`;
}

function markOf(note: ShownNote | undefined, peg: string): string {
  if (note?.wrongPeg === peg) return "wrong";
  if (note?.hint?.from === peg) return "hint-from";
  return note?.hint?.to === peg ? "hint-to" : "";
}

export function Stage({
  layout,
  picture,
  note,
  names = PEGS,
  heldOver,
  gestures,
  children,
}: Props) {
  const pegs = [..."ABCD"].slice(0, names.length);
  const { dragX, handlers } = usePointer(gestures);
  const ledAspect = useMemo(
    () => computed(() => picture?.value && aspectOf(picture.value)),
    [picture],
  );
  const room = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(room).value;
  const roomAspect = Math.min(Math.max(width / (height || 1), NARROWEST), WIDEST);
  const aspect = ledAspect.value ?? roomAspect;
  const heldX = heldOver ? (pegs.indexOf(heldOver) + 0.5) / pegs.length : dragX.value;

  return (
    <div class={picture ? "stage night" : "stage"}>
      <div class="stage-room">
        <div class="stage-fit" ref={room}>
          <div class="towers" style={{ "--aspect": aspect }}>
            <div class="towers-picture">
              {picture && <Leds picture={picture} />}
              {!picture && layout && (
                <Disks
                  layout={layout}
                  pegs={pegs}
                  aspect={aspect}
                  heldX={heldX}
                  dragged={dragX.value !== undefined}
                />
              )}
            </div>
            <div
              class={gestures ? "pegs playable" : "pegs"}
              // While disks can be dragged, a finger on the towers must not scroll the page.
              style={{ touchAction: gestures?.dragsByTouch ? "none" : "pan-y" }}
              {...(gestures && handlers)}
            >
              {layout &&
                pegs.map((peg, index) => (
                  <button
                    key={peg}
                    type="button"
                    class={markOf(note, peg)}
                    disabled={!gestures}
                    aria-label={`Peg ${names[index]}: ${describe(layout, peg)}`}
                    // A click with no pointer behind it is from a key or a screen reader.
                    onClick={(event) => event.detail === 0 && gestures?.tap(peg)}
                  >
                    <span class={layout.to === peg ? "peg-name goal" : "peg-name"}>
                      {names[index]}
                    </span>
                  </button>
                ))}
            </div>
          </div>
        </div>
      </div>
      {gestures && (
        <p class="note" role="status">
          {note?.text && <span>{note.text}</span>}
          {note?.action && <Button label={note.action.label} onClick={note.action.act} />}
        </p>
      )}
      {children}
    </div>
  );
}

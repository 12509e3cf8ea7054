/** The towers as plain numbered disks, for a projector. */

import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Position, Status } from "../python/api.ts";
import { prefersStillness } from "../ui/theme.ts";

/** What is needed to draw the disks. A game has no pace, so its `moveMs` is 0. */
export type DiskLayout = Pick<Status, "position" | "held" | "to" | "moveMs">;

export const PEGS = ["A", "B", "C"];
export const diskColours = signal<string[]>([]);

const WIDTH = 960;
const FLOOR_THICKNESS = 20;
const PEG_TOP_Y = 76;
const LIFTED_Y = 36;
const GAME_MOVE_MS = 400;
const LONGEST_FLIGHT_MS = 900;

/** The disks on a peg, bottom to top. */
export function stackOf(position: Position, peg: string): number[] {
  return [...position].flatMap((on, index) => (on === peg ? [index + 1] : [])).reverse();
}

interface DiskProps {
  disk: number;
  width: number;
  thickness: number;
  x: number;
  y: number;
  flightMs: number;
}

function Disk({ disk, width, thickness, x, y, flightMs }: DiskProps) {
  const group = useRef<SVGGElement>(null);
  const last = useRef({ x, y });
  const at = (left: number, top: number) => ({ transform: `translate(${left}px, ${top}px)` });

  useLayoutEffect(() => {
    const from = last.current;
    last.current = { x, y };
    if (from.x === x && from.y === y) return;
    for (const animation of group.current?.getAnimations() ?? []) animation.cancel();
    if (!flightMs || prefersStillness()) return;
    const over = from.x === x ? [] : [at(from.x, LIFTED_Y), at(x, LIFTED_Y)];
    const path = [at(from.x, from.y), ...over, at(x, y)].slice(
      from.y === LIFTED_Y && over.length ? 1 : 0,
    );
    const legs = path.map((point) => ({ ...point, easing: "ease-in-out" }));
    group.current?.animate(legs, (flightMs * (legs.length - 1)) / 3);
  });

  const height = thickness * 0.92;
  return (
    <g ref={group} style={at(x, y)}>
      <rect
        x={-width / 2}
        y={-height / 2}
        width={width}
        height={height}
        rx={height / 2.4}
        fill={diskColours.value[disk - 1]}
      />
      {thickness > 11 && <text font-size={height * 0.68}>{disk}</text>}
    </g>
  );
}

interface DisksProps {
  layout: DiskLayout;
  pegs: string[];
  aspect: number;
  /** Where the lifted disk is, as a fraction of the width, if not over its own peg. */
  heldX: number | undefined;
  dragged: boolean;
}

export function Disks({ layout, pegs, aspect, heldX, dragged }: DisksProps) {
  const height = WIDTH / aspect;
  const floorY = height - FLOOR_THICKNESS;
  const { position, held, moveMs } = layout;
  const thickness = Math.min((floorY - PEG_TOP_Y - 16) / position.length, height / 8);
  const pegWidth = WIDTH / pegs.length;
  const centreOf = (peg: string) => pegWidth * (pegs.indexOf(peg) + 0.5);
  const widthOf = (disk: number) =>
    pegWidth * (position.length > 1 ? 0.24 + (0.67 * (disk - 1)) / (position.length - 1) : 0.62);

  // Only a single move is animated. After a jump or a resize, the disks are in place at once.
  const last = useRef({ position, aspect });
  const before = last.current;
  last.current = { position, aspect };
  const moved = [...position].filter((peg, index) => peg !== before.position[index]).length;
  const jumped =
    moved > 1 || position.length !== before.position.length || aspect !== before.aspect;
  const flightMs = moveMs ? Math.min(moveMs * 0.85, LONGEST_FLIGHT_MS) : GAME_MOVE_MS;

  const disks = [...position].map((peg, index) => {
    const stack = stackOf(position, peg);
    const lifted = peg === held && stack.at(-1) === index + 1;
    return (
      <Disk
        key={index}
        disk={index + 1}
        width={widthOf(index + 1)}
        thickness={thickness}
        x={lifted && heldX !== undefined ? heldX * WIDTH : centreOf(peg)}
        y={lifted ? LIFTED_Y : floorY - (stack.indexOf(index + 1) + 0.5) * thickness}
        flightMs={jumped || dragged ? 0 : flightMs}
      />
    );
  });

  return (
    <svg class="disks" viewBox={`0 0 ${WIDTH} ${height}`} aria-hidden="true">
      {pegs.map((peg) => (
        <path key={peg} class="wood" d={`M${centreOf(peg)} ${PEG_TOP_Y}V${floorY + 6}`} />
      ))}
      <path class="wood" d={`M14 ${floorY + 7}H${WIDTH - 14}`} />
      {disks}
    </svg>
  );
}

/** The program's own tree of calls, as far as it has grown, and the calls that are under way. */

import { useMemo } from "preact/hooks";
import type { ProgramCall } from "../python/api.ts";
import { diskColours } from "../towers/disks.tsx";

const WIDTH = 640;
const HEIGHT = 150;
// A larger tree is shown in part: the columns and the levels around the present call.
const MOST_COLUMNS = 32;
const MOST_LEVELS = 7;
const MOST_CALLS_NAMED = 3;

/** A call that makes no calls has a column of its own. Any other spans its children's columns. */
interface Place {
  first: number;
  last: number;
  depth: number;
}

/** Calls come in the order in which they began, so a parent is always before its children. */
function placesOf(calls: ProgramCall[]): Place[] {
  const places: Place[] = [];
  let column = 0;
  for (const [index, { parent }] of calls.entries()) {
    if (index && parent !== index - 1) column++;
    places.push({ first: column, last: column, depth: (places[parent]?.depth ?? -1) + 1 });
  }
  for (let index = calls.length - 1; index > 0; index--) {
    const parent = places[calls[index]?.parent ?? 0] as Place;
    parent.last = Math.max(parent.last, places[index]?.last ?? 0);
  }
  return places;
}

interface Props {
  calls: ProgramCall[];
  /** The index of the call that is running, and of the last call to have begun. */
  present: number;
  newest: number;
}

export function Calls({ calls, present, newest }: Props) {
  const places = useMemo(() => placesOf(calls), [calls]);
  const deepest = useMemo(() => places.reduce((a, { depth }) => Math.max(a, depth), 0), [places]);
  const stack: number[] = [];
  for (let index = present; index >= 0; index = calls[index]?.parent ?? -1) stack.unshift(index);

  const allColumns = (places[0]?.last ?? 0) + 1;
  const columns = Math.min(allColumns, MOST_COLUMNS);
  const levels = Math.min(deepest + 1, MOST_LEVELS);
  const focus = Math.min(places[newest]?.first ?? 0, places[present]?.last ?? 0);
  const left = Math.min(focus - (focus % columns), allColumns - columns);
  const top = Math.min(Math.max(stack.length - 2, 0), deepest + 1 - levels);
  const radius = Math.min(HEIGHT / levels / 2.6, WIDTH / columns / 2.3, 15);

  const points = new Map<number, { x: number; y: number }>();
  for (const [index, { first, last, depth }] of places.slice(0, newest + 1).entries()) {
    const [from, to] = [Math.max(first - left, 0), Math.min(last - left, columns - 1)];
    if (from > to || depth < top || depth >= top + levels) continue;
    const x = (((from + to) / 2 + 0.5) * WIDTH) / columns;
    points.set(index, { x, y: ((depth - top + 0.5) * HEIGHT) / levels });
  }

  const branches = [...points].map(([index, { x, y }]) => {
    const parent = points.get(calls[index]?.parent ?? -1);
    const style = stack.includes(index) ? "open" : "";
    return parent && <path key={index} class={style} d={`M${x} ${y}L${parent.x} ${parent.y}`} />;
  });
  const nodes = [...points].map(([index, { x, y }]) => {
    const { label, size } = calls[index] as ProgramCall;
    const colour = diskColours.value[(size ?? 0) - 1];
    return (
      <g
        key={index}
        class={`${colour ? "made" : ""}${index === present ? " present" : ""}`}
        style={{ "--disk": colour }}
        transform={`translate(${x} ${y})`}
      >
        <title>{label}</title>
        <circle class="halo" r={radius + 4} />
        <circle r={radius} />
        <text font-size={radius * 1.1}>{size}</text>
      </g>
    );
  });

  const named = stack.slice(-MOST_CALLS_NAMED).map((index) => calls[index]?.label);
  return (
    <>
      <svg class="tree" viewBox={`-6 0 ${WIDTH + 12} ${HEIGHT}`}>
        <title>Each circle is a call, below the call that made it</title>
        {branches}
        {nodes}
      </svg>
      <p class="muted small call-stack">
        {stack.length > MOST_CALLS_NAMED && "… › "}
        {named.slice(0, -1).map((label) => `${label} › `)}
        <b>{named.at(-1)}</b>
      </p>
    </>
  );
}

/** The tree of calls. Each stands above its own move, so without its branches it is a ruler. */

import { signal } from "@preact/signals";
import { game } from "../play/game.ts";
import type { Call, Insight } from "../python/api.ts";
import { diskColours } from "../towers/disks.tsx";
import { Card, Choice } from "../ui/controls.tsx";
import { grouped } from "../words.ts";

const WIDTH = 640;
const HEIGHT = 150;
const MOST_CALLS_NAMED = 4;

export const treeShape = signal<"tree" | "ruler">("tree");

function nameOf({ disks, source, target }: Call): string {
  return `hanoi(${disks}, ${source}, ${target})`;
}

function Stack({ insight: { stack, onRoute } }: { insight: Insight }) {
  if (!onRoute) return <p class="muted small">No call passes through this position.</p>;
  if (!stack.length) return <p class="muted small">Each call makes one move. Click one.</p>;
  const outer = stack.slice(-MOST_CALLS_NAMED, -1).map((call) => `${nameOf(call)} › `);
  return (
    <p class="muted small call-stack">
      {stack.length > MOST_CALLS_NAMED && "… › "}
      {outer}
      <b>{nameOf(stack.at(-1) as Call)}</b>
    </p>
  );
}

export function Tree({ insight }: { insight: Insight }) {
  const { tree, stack, onRoute, number, puzzle } = insight;
  const ruler = treeShape.value === "ruler";
  const levels = Math.log2(tree.length + 1);
  const radius = Math.min(HEIGHT / levels / 2.6, 17);
  // Counted from 1, a call's lowest set bit is both its height and the reach of its branches.
  const reach = (index: number) => (index + 1) & -(index + 1);
  const pointOf = (index: number) => ({
    x: ((index + 0.5) * WIDTH) / tree.length,
    y: (HEIGHT * (levels - 0.5 - Math.log2(reach(index)))) / (levels + (ruler ? 0.3 : 0)),
  });
  const isOpen = (index: number) => stack.some((call) => call.move === tree[index]?.move);

  const lines = tree.flatMap((call, index) => {
    const { x, y } = pointOf(index);
    const stroke = diskColours.value[call.disks - 1];
    if (ruler)
      return <path key={index} class="stem" d={`M${x} ${y}V${HEIGHT}`} style={{ stroke }} />;
    const half = reach(index) >> 1;
    return (half ? [index - half, index + half] : []).map((child) => (
      <path
        key={child}
        class={isOpen(child) ? "open" : ""}
        d={`M${x} ${y}L${pointOf(child).x} ${pointOf(child).y}`}
      />
    ));
  });

  const nodes = tree.map((call, index) => {
    const { x, y } = pointOf(index);
    const made = onRoute && BigInt(call.move) <= BigInt(number);
    const present = call.move === stack.at(-1)?.move;
    const go = () => game.goTo({ ...puzzle, move: call.move });
    return (
      // biome-ignore lint/a11y/useSemanticElements: SVG has no button
      <g
        key={index}
        class={`node${made ? " made" : ""}${present ? " present" : ""}`}
        style={{ "--disk": diskColours.value[call.disks - 1] }}
        transform={`translate(${x} ${y})`}
        role="button"
        // The slider and the arrow keys reach the same moves, without 31 stops for the Tab key.
        tabindex={-1}
        aria-current={present}
        aria-label={`${nameOf(call)}, move ${grouped(call.move)}`}
        onClick={go}
      >
        <title>{`${nameOf(call)}, move ${grouped(call.move)}`}</title>
        <circle class="halo" r={radius + 4.5} />
        <circle r={radius} />
        <text font-size={radius * 1.1}>{call.disks}</text>
      </g>
    );
  });

  const shapes = (
    <Choice
      label="Shape"
      options={{ tree: "Tree", ruler: "Ruler" }}
      value={treeShape.value}
      onChange={(shape) => {
        treeShape.value = shape;
      }}
    />
  );
  return (
    <Card title={ruler ? "Which disk moves when" : "The tree of calls"} actions={shapes}>
      <svg class="tree" viewBox={`-6 0 ${WIDTH + 12} ${HEIGHT}`}>
        <title>The calls, in the order of their moves</title>
        {lines}
        {nodes}
      </svg>
      <Stack insight={insight} />
    </Card>
  );
}

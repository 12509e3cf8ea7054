/**
 * The tree of calls. Its moves run from left to right, so without its branches it looks like a
 * ruler.
 */

import { signal } from "@preact/signals";
import { grouped } from "../format.ts";
import { game } from "../play/game.ts";
import type { Explanation, TreeNode } from "../python/api.ts";
import { diskColours } from "../towers/disks.tsx";
import { Card, Choice } from "../ui/controls.tsx";

const WIDTH = 640;
const HEIGHT = 150;
const MOST_CALLS_NAMED = 4;

export const treeShape = signal<"tree" | "ruler">("tree");

function Stack({ explanation: { stack, offRoute } }: { explanation: Explanation }) {
  if (offRoute) return <p class="muted small">{offRoute}, so no call is under way.</p>;
  if (!stack.length)
    return (
      <p class="muted small">Each circle is a move of the disk with that number. Click one.</p>
    );
  return (
    <p class="muted small call-stack">
      {stack.length > MOST_CALLS_NAMED && "… › "}
      {stack.slice(-MOST_CALLS_NAMED, -1).map((call) => `${call} › `)}
      <b>{stack.at(-1)}</b>
    </p>
  );
}

export function Tree({ explanation }: { explanation: Explanation }) {
  const { tree, offRoute, move, treePlace } = explanation;
  const ruler = treeShape.value === "ruler";
  const disks = tree.map(({ disk }) => disk);
  const [smallest, largest] = [Math.min(...disks), Math.max(...disks)];
  const levels = largest - smallest + 1;
  const radius = Math.min(
    HEIGHT / levels / 2.6,
    (1.1 * WIDTH) / tree.length / (explanation.base === 2 ? 1 : 2.3),
    17,
  );
  const pointOf = (node: TreeNode) => ({
    x: ((tree.indexOf(node) + 0.5) * WIDTH) / tree.length,
    y: (HEIGHT * (largest - node.disk + 0.5)) / (levels + (ruler ? 0.3 : 0)),
  });

  const lines = tree.map((node, index) => {
    const { x, y } = pointOf(node);
    if (ruler) {
      const stroke = diskColours.value[node.disk - 1];
      return <path key={index} class="stem" d={`M${x} ${y}V${HEIGHT}`} style={{ stroke }} />;
    }
    const parent = tree.find((other) => other.move === node.parentMove);
    const line = parent && `M${x} ${y}L${pointOf(parent).x} ${pointOf(parent).y}`;
    return line && <path key={index} class={node.underWay ? "open" : ""} d={line} />;
  });

  const bars = tree.map((node, index) => {
    const first = tree.find((other) => other.move === node.firstMoveOfCall) ?? node;
    const { x, y } = pointOf(node);
    return (
      !ruler &&
      first !== node && <path key={index} class="same-call" d={`M${x} ${y}H${pointOf(first).x}`} />
    );
  });

  const nodes = tree.map((node, index) => {
    const { x, y } = pointOf(node);
    const made = !offRoute && BigInt(node.move) <= BigInt(move);
    const present = !offRoute && node.move === move;
    const name = `${node.call}, move ${grouped(node.move)}`;
    return (
      // biome-ignore lint/a11y/useSemanticElements: SVG has no button
      <g
        key={index}
        class={`node${made ? " made" : ""}${present ? " present" : ""}`}
        style={{ "--disk": diskColours.value[node.disk - 1] }}
        transform={`translate(${x} ${y})`}
        role="button"
        // The slider and the arrow keys reach the same moves, without 31 stops for the Tab key.
        tabindex={-1}
        aria-current={present}
        aria-label={name}
        onClick={() => game.goTo({ ...treePlace, move: node.move })}
      >
        <title>{name}</title>
        <circle class="halo" r={radius + 4.5} />
        <circle r={radius} />
        <text font-size={radius * 1.1}>{node.disk}</text>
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
        {bars}
        {lines}
        {nodes}
      </svg>
      <Stack explanation={explanation} />
    </Card>
  );
}

/** Every position, joined by the legal moves: a Sierpinski triangle. */

import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { counted } from "../format.ts";
import { game } from "../play/game.ts";
import type { Explanation, Graph as GraphData, Position } from "../python/api.ts";
import { liveWorker } from "../python/client.ts";
import { diskColours, PEGS } from "../towers/disks.tsx";
import { Card } from "../ui/controls.tsx";
import { LiveInput } from "../ui/fields.tsx";

const WIDTH = 400;
const HEIGHT = 330;
const MOST_LABELLED_DISKS = 3;

function pointOf(graph: GraphData, position: Position): [number, number] {
  const [x, y] = graph.places[position] ?? [0, 0];
  return [x * WIDTH, y * HEIGHT];
}

function radiusFor(disks: number): number {
  return [26, 22, 15.5, 5, 2.8][disks - 1] ?? 2;
}

function nearest(graph: GraphData, event: MouseEvent): Position {
  const toDrawing = (event.currentTarget as SVGSVGElement).getScreenCTM()?.inverse();
  const pointer = new DOMPoint(event.clientX, event.clientY).matrixTransform(toDrawing);
  const distance = (position: Position) => {
    const [x, y] = pointOf(graph, position);
    return Math.hypot(x - pointer.x, y - pointer.y);
  };
  return Object.keys(graph.places).reduce((a, b) => (distance(a) <= distance(b) ? a : b));
}

function Node({ graph, position, kind }: { graph: GraphData; position: Position; kind: string }) {
  const labelled = position.length <= MOST_LABELLED_DISKS;
  const radius = radiusFor(position.length);
  return (
    <g
      class={`node ${kind}${labelled ? " labelled" : ""}`}
      data-position={position}
      transform={`translate(${pointOf(graph, position)})`}
    >
      <circle r={kind && kind !== "made" && !labelled ? 7 : radius} />
      {labelled && <text font-size={radius * 0.74}>{position}</text>}
    </g>
  );
}

function Picture({ graph, explanation }: { graph: GraphData; explanation: Explanation }) {
  const { path, larger } = explanation;
  const here = path.at(-1) ?? "";
  const pointedAt = useSignal("");
  const line = (from: Position, to: Position) => `M${pointOf(graph, from)}L${pointOf(graph, to)}`;
  const edges = useMemo(() => graph.edges.map(([from, to]) => line(from, to)).join(""), [graph]);
  const nodes = useMemo(
    () =>
      Object.keys(graph.places).map((at) => <Node key={at} graph={graph} position={at} kind="" />),
    [graph],
  );

  const steps = path.slice(1).map((to, index) => {
    const from = path[index] ?? to;
    const stroke = diskColours.value[[...from].findIndex((peg, disk) => peg !== to[disk])];
    return <path key={index} class="step" d={line(from, to)} style={{ stroke }} />;
  });
  const visited = [...new Set(path)].map((at) => (
    <Node key={at} graph={graph} position={at} kind="made" />
  ));
  const corners = PEGS.map((peg) => {
    const [x, y] = pointOf(graph, peg.repeat(here.length));
    const away = (radiusFor(here.length) + 16) * (peg === "A" ? -1 : 1);
    return (
      <text key={peg} class="corner" x={x + away} y={y}>
        {peg}
      </text>
    );
  });

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the box above it takes a position from the keys
    <svg
      class={here.length > MOST_LABELLED_DISKS ? "graph fine" : "graph"}
      viewBox={`-24 -8 ${WIDTH + 48} ${HEIGHT + 16}`}
      role="img"
      aria-label={`The graph of positions. The path so far ends at ${here}${larger}.`}
      onClick={(event) => game.visit(nearest(graph, event) + larger)}
      onPointerMove={(event) => {
        pointedAt.value = nearest(graph, event);
      }}
      onPointerLeave={() => {
        pointedAt.value = "";
      }}
    >
      <path d={edges} />
      {here.length > MOST_LABELLED_DISKS && nodes}
      {steps}
      {here.length <= MOST_LABELLED_DISKS && [nodes, visited]}
      {pointedAt.value in graph.places && (
        <Node graph={graph} position={pointedAt.value} kind="pointed" />
      )}
      <Node graph={graph} position={here} kind="present" />
      {corners}
    </svg>
  );
}

function PositionBox({ position }: { position: Position }) {
  return (
    <LiveInput
      class="position-box"
      aria-label="Go to position"
      title={`A peg for each of the ${counted(position.length, "disk")}, the smallest first`}
      required
      pattern={`[ABCabc]{${position.length}}`}
      value={position}
      onEnter={(typed) => game.visit(typed.toUpperCase())}
    />
  );
}

export function Graph({ explanation }: { explanation: Explanation }) {
  const here = explanation.path.at(-1) ?? "";
  const graph = useSignal<GraphData | undefined>(undefined);
  useEffect(() => {
    liveWorker.call("learn.graph_of", here.length, explanation.rules).then((found) => {
      graph.value = found;
    });
  }, [here.length, explanation.rules, graph]);

  const all = counted(3n ** BigInt(here.length + explanation.larger.length), "position");
  return (
    <Card
      title="Every position"
      class="graph-card"
      actions={<PositionBox position={here + explanation.larger} />}
    >
      <div class="graph-room">
        {graph.value && here in graph.value.places && (
          <Picture graph={graph.value} explanation={explanation} />
        )}
      </div>
      <p class="muted small">
        {explanation.larger
          ? `Of ${all}, these are the ${3 ** here.length} that leave the larger disks in place.`
          : `${all}, joined by the legal moves.`}{" "}
        Click one to go there.
      </p>
    </Card>
  );
}

import { effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { game } from "../play/game.ts";
import { Play } from "../play/play.tsx";
import type { Insight } from "../python/api.ts";
import { live } from "../python/client.ts";
import { latestOnly } from "../ui/latest.ts";
import { Binary } from "./binary.tsx";
import { Graph } from "./graph.tsx";
import { Lesson } from "./lesson.tsx";
import { Tree } from "./tree.tsx";

const insight = signal<Insight | undefined>(undefined);

const follow = latestOnly(async () => {
  insight.value = await live.call("learn.insight", game.name);
});

function Pictures() {
  useEffect(() => effect(() => void follow(game.status.value)), []);
  if (!insight.value) return null;
  return (
    <>
      <Binary insight={insight.value} />
      <Tree insight={insight.value} />
      <Graph insight={insight.value} />
    </>
  );
}

export function Learn() {
  return (
    <div class="learn">
      <div class="column">
        <Play />
        <Lesson />
      </div>
      <div class="column pictures">
        <Pictures />
      </div>
    </div>
  );
}

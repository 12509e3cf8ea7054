import { effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { game } from "../play/game.ts";
import { Play } from "../play/play.tsx";
import type { Explanation } from "../python/api.ts";
import { liveWorker } from "../python/client.ts";
import { Icon } from "../ui/icons.tsx";
import { latestOnly } from "../ui/latest.ts";
import { Count } from "./count.tsx";
import { Graph } from "./graph.tsx";
import { Lesson, lessonStep } from "./lesson.tsx";
import { Tree } from "./tree.tsx";

const explanation = signal<Explanation | undefined>(undefined);

const follow = latestOnly(async () => {
  explanation.value = await liveWorker.call("learn.explain");
});

function Pictures() {
  if (!explanation.value) return null;
  return (
    <>
      <Count explanation={explanation.value} />
      <Tree explanation={explanation.value} />
      <Graph explanation={explanation.value} />
    </>
  );
}

function Hidden() {
  return (
    <div class="card empty">
      <Icon name="learn" />
      <h2>Find it out first</h2>
      <p class="muted">
        The pictures that belong here would give the answer away. They come back in the next step.
      </p>
    </div>
  );
}

export function Learn() {
  useEffect(() => effect(() => void follow(game.status.value)), []);
  const keepsSecret = lessonStep.value.keepsSecret && game.status.value?.playing;
  return (
    <div class="learn">
      <div class="column">
        <Play keepsSecret={keepsSecret} />
        <Lesson explanation={explanation.value} />
      </div>
      <div class="column pictures">{keepsSecret ? <Hidden /> : <Pictures />}</div>
    </div>
  );
}

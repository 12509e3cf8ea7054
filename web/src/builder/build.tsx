import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { chooseFiles, save } from "../files.ts";
import { capitalised } from "../format.ts";
import type { Example } from "../python/api.ts";
import { toolsWorker } from "../python/client.ts";
import { useRunning } from "../towers/simulation.ts";
import { Towers } from "../towers/towers.tsx";
import { Button, Card, Notice, Problems, Progress } from "../ui/controls.tsx";
import { useDrop } from "../ui/drop.ts";
import { Icon } from "../ui/icons.tsx";
import * as config from "./config.ts";
import { CONFIG_NAME, Documents } from "./documents.tsx";
import { applyRemedy, Form } from "./form.tsx";

function Start({ valid }: { valid: boolean }) {
  const examples = useSignal<Example[]>([]);
  useEffect(() => {
    toolsWorker.call("build.examples").then((found) => {
      examples.value = found;
    });
  }, [examples]);

  return (
    <Card title="Your build" class="start">
      <p class="muted small">Start from an example, open a file, or fill in the form.</p>
      <div class="examples">
        {examples.value.map(({ name, about, text }) => (
          <button key={name} type="button" class="button" onClick={() => config.replaceWith(text)}>
            {capitalised(name)} <span class="muted small">{about}</span>
          </button>
        ))}
      </div>
      <div class="row fill">
        <Button
          label="Open"
          icon="open"
          onClick={() => chooseFiles({ accept: ".toml,.txt" }, config.open)}
        />
        <Button
          label="Save TOML"
          icon="save"
          primary
          onClick={() => save(CONFIG_NAME, config.toml.value)}
        />
        <Button label="Install" icon="board" onClick={valid && (() => location.assign("#board"))} />
      </div>
    </Card>
  );
}

export function Build() {
  useEffect(config.keepReviewed, []);
  useDrop(config.open);
  useRunning(config.preview);
  const review = config.review.value;
  const failure = config.failure.value.length > 0 && (
    <Problems kind="bad" problems={config.failure.value} />
  );
  if (!review) {
    return (
      <div class="card empty">
        <Icon name="build" />
        {failure || (
          <Progress text="Starting the config's checks…" fraction={toolsWorker.started.value} />
        )}
      </div>
    );
  }
  const warnings = review.result?.warnings ?? [];
  return (
    <div class="two-columns builder">
      <div class="column">
        <Start valid={!!review.result} />
        <Form review={review} />
      </div>
      <div class="column outcome">
        {failure}
        <Problems kind="bad" problems={review.problems} onRemedy={applyRemedy} />
        {warnings.length > 0 && <Notice kind="warn">{warnings.join("\n")}</Notice>}
        <section
          class={review.result ? "player" : "player stale"}
          aria-label="The picture on your LEDs"
        >
          <Towers board={config.preview} />
        </section>
        <Documents />
      </div>
    </div>
  );
}

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { chooseFiles, save } from "../files.ts";
import { tools } from "../python/client.ts";
import { useRunning } from "../towers/simulation.ts";
import { Towers } from "../towers/towers.tsx";
import { Button, Card, Notice, Progress } from "../ui/controls.tsx";
import { useDrop } from "../ui/drop.ts";
import { Icon } from "../ui/icons.tsx";
import { capitalised } from "../words.ts";
import * as config from "./config.ts";
import { CONFIG_NAME, Documents } from "./documents.tsx";
import { Form } from "./form.tsx";

function Start({ valid }: { valid: boolean }) {
  const examples = useSignal<Record<string, string>>({});
  useEffect(() => {
    tools.call("build.examples").then((found) => {
      examples.value = found;
    });
  }, [examples]);
  const before = config.replaced.value;

  return (
    <Card title="Your build" class="start">
      <div class="row fill">
        <span class="muted">Start from</span>
        {Object.entries(examples.value).map(([name, text]) => (
          <Button key={name} label={capitalised(name)} onClick={() => config.replaceWith(text)} />
        ))}
        {before !== undefined && (
          <Button
            label="Bring back the config from before"
            icon="undo"
            bare
            onClick={() => config.replaceWith(before)}
          />
        )}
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
  const failure = config.failure.value && <Notice kind="bad">{config.failure.value}</Notice>;
  if (!review) {
    return (
      <div class="card empty">
        <Icon name="build" />
        {failure || (
          <Progress text="Starting the config's checks…" fraction={tools.started.value} />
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
        {review.problems.length > 0 && <Notice kind="bad">{review.problems.join("\n")}</Notice>}
        {warnings.length > 0 && <Notice kind="warn">{warnings.join("\n")}</Notice>}
        <section
          class={review.result ? "player" : "player stale"}
          aria-label="The picture on your LEDs"
        >
          <Towers puppet={config.preview} />
        </section>
        <Documents />
      </div>
    </div>
  );
}

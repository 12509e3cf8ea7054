/** The cards that start a job, and show how it goes. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { bytesOf } from "../base64.ts";
import { change, toml } from "../builder/config.ts";
import { save } from "../files.ts";
import type { Remedy } from "../python/api.ts";
import { preference } from "../storage.ts";
import { Button, Card, Problems, Progress } from "../ui/controls.tsx";
import { Options } from "../ui/fields.tsx";
import { busy, state } from "./connection.ts";
import * as jobs from "./jobs.ts";

const verifyOptions = preference<Record<string, string>>("verify", {});

function Question({ question }: { question: NonNullable<jobs.Job["question"]> }) {
  const box = useRef<HTMLDivElement>(null);
  // "No" comes first and has the focus: it is the answer that changes nothing.
  useEffect(() => box.current?.querySelector("button")?.focus(), [question]);
  return (
    <div class="question warn" role="alertdialog" aria-label={question.text} ref={box}>
      <p>{question.text}</p>
      <div class="row end">
        <Button label="No" onClick={() => question.answer(false)} />
        <Button label="Yes" onClick={() => question.answer(true)} />
      </div>
    </div>
  );
}

function applyRemedy(remedy: Remedy): void {
  const { field, value } = remedy;
  if (!field || !value) jobs.applyRemedy(remedy);
  else if (field.includes(".")) change(field, value);
  else verifyOptions.value = { ...verifyOptions.value, [field]: value };
}

/** Any children are shown in place of the progress bar. */
export function JobReport({
  name,
  children,
}: {
  name: jobs.JobName;
  children?: ComponentChildren;
}) {
  const job = jobs.job.value;
  if (job?.name !== name) return null;
  const { log, question, progress, outcome } = job;
  return (
    <>
      {log.length > 0 && <pre role="log">{log.join("\n")}</pre>}
      {question ? (
        <Question question={question} />
      ) : (
        children || (progress && <Progress {...progress} />)
      )}
      {outcome && (
        <Problems kind={outcome.kind} problems={outcome.messages} onRemedy={applyRemedy} />
      )}
      {outcome?.details && <pre>{outcome.details}</pre>}
    </>
  );
}

export function Verify() {
  const ready = state.value === "firmware" && !busy.value;
  const running = busy.value && jobs.job.value?.name === "verify";
  const action = (
    <Button
      label={running ? "Stop" : "Verify"}
      icon={running ? "stop" : "right"}
      primary={ready}
      onClick={running ? jobs.stop : ready && (() => jobs.verify(verifyOptions.value))}
    />
  );
  return (
    <Card title="Check every move" actions={action}>
      <p class="muted small">
        The board's moves, what it reports of them, and the data for its LEDs are checked against
        the rules and a separate solver. Its show or game goes on meanwhile.
      </p>
      <Options
        values={verifyOptions.value}
        onChange={(values) => {
          verifyOptions.value = values;
        }}
        problems={jobs.job.value?.outcome?.messages}
        fields={{
          disks: ["Disks", "up to 20"],
          start: ["Start", "at move 0"],
          count: ["Count", "all moves"],
        }}
      />
      <JobReport name="verify" />
    </Card>
  );
}

export function Install() {
  const ready = ["firmware", "other"].includes(state.value) && !busy.value;
  const bare = state.value === "other";
  const hasBuild = !!toml.value.trim();
  return (
    <Card
      title="Install or update"
      actions={<Button label="Read its config" onClick={ready && jobs.readConfig} />}
    >
      <p class="muted small">
        {hasBuild
          ? "Your config is the one in "
          : "A new board gets the default config. Make your own in "}
        <a href="#build">Build</a>. The board's own files are kept, and you are asked before
        anything is lost.
      </p>
      <div class="row fill">
        {hasBuild && (
          <Button
            label="Install with your config"
            icon="save"
            primary={ready}
            onClick={ready && (() => jobs.install(toml.value))}
          />
        )}
        <Button
          label={hasBuild ? "Firmware only" : "Install"}
          icon={hasBuild ? undefined : "save"}
          primary={ready && bare && !hasBuild}
          onClick={ready && (() => jobs.install())}
        />
      </div>
      <JobReport name="install" />
      {jobs.kept.value.length > 0 && (
        <details>
          <summary class="small">Configs and backups of what was replaced</summary>
          <div class="row">
            {jobs.kept.value.map(({ name, base64 }) => (
              <Button
                key={name}
                label={name}
                icon="save"
                onClick={() => save(name, bytesOf(base64))}
              />
            ))}
          </div>
        </details>
      )}
    </Card>
  );
}

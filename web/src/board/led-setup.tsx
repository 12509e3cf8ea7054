/** The card that finds out how the LEDs are wired. Python asks the questions, and this shows them. */

import { useEffect, useRef } from "preact/hooks";
import { toml } from "../builder/config.ts";
import { serialWorker } from "../python/client.ts";
import { Button, Card } from "../ui/controls.tsx";
import { busy, state } from "./connection.ts";
import * as jobs from "./jobs.ts";
import { JobReport } from "./work.tsx";

function start(): void {
  jobs.run("setup", "Working on the board. Leave it plugged in.", () =>
    serialWorker.call("board.set_up", toml.value),
  );
}

function LedQuestion({ question }: { question: NonNullable<jobs.Job["ledQuestion"]> }) {
  const { text, choices, answer } = question;
  const box = useRef<HTMLFormElement>(null);
  useEffect(() => box.current?.querySelector<HTMLElement>("input, button")?.focus(), [question]);
  function submit(event: Event) {
    event.preventDefault();
    answer(box.current?.querySelector("input")?.value ?? "");
  }
  return (
    <form class="question led-question" aria-label={text} ref={box} onSubmit={submit}>
      <p aria-live="polite">{text}</p>
      {choices.map((choice) => (
        <Button key={choice} label={choice} onClick={() => answer(choice)} />
      ))}
      {choices.length === 0 && (
        <div class="command">
          <input type="text" aria-label="Answer" autocomplete="off" />
          <button type="submit" class="button primary">
            Next
          </button>
        </div>
      )}
    </form>
  );
}

export function LedSetup() {
  const ready = ["firmware", "other"].includes(state.value) && !busy.value;
  const question = jobs.job.value?.ledQuestion;
  const action = question ? (
    <Button label="Stop" icon="stop" onClick={() => question.answer(null)} />
  ) : (
    <Button label="Start" icon="play" onClick={ready && start} />
  );
  return (
    <Card title="Set up the LEDs" actions={action}>
      <p class="muted small">
        If you do not know how your strips or panel are wired, this lights a few LEDs and asks what
        you see. Then it puts the answers in <a href="#build">Build</a>, and installs them.
      </p>
      <JobReport name="setup">{question && <LedQuestion question={question} />}</JobReport>
    </Card>
  );
}

/** The lesson's card, which shows one of the steps in steps.ts. */

import { computed, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { grouped } from "../format.ts";
import { game } from "../play/game.ts";
import type { Explanation, Methods as MethodsData } from "../python/api.ts";
import { liveWorker } from "../python/client.ts";
import { migrate, preference } from "../storage.ts";
import { Button, Card, Choice } from "../ui/controls.tsx";
import { INTRODUCTION, STEPS } from "./steps.ts";

const INTRODUCTION_INDEX = -1;

const stepIndex = preference("step", INTRODUCTION_INDEX);
// Version 0.2 had no introduction, and stored the first step for everyone.
migrate<number>("lesson", (index) => {
  stepIndex.value = index || INTRODUCTION_INDEX;
});
export const lessonStep = computed(() => STEPS[stepIndex.value] ?? INTRODUCTION);

function Halving({ rows }: { rows: Explanation["halving"] }) {
  if (!rows.length) return null;
  return (
    <div class="scrolls">
      <table class="halving" aria-label="Finding the latest move by halving">
        <thead>
          <tr>
            <th>In the puzzle</th>
            <th>it is move</th>
            <th>which is</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ puzzle, move, finding }) => (
            <tr key={puzzle}>
              <td>{puzzle}</td>
              <td>{grouped(move)}</td>
              <td>{finding}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Methods() {
  const methods = useSignal<MethodsData | undefined>(undefined);
  const name = useSignal("recursive");
  useEffect(() => {
    liveWorker.call("learn.methods", 3).then((found) => {
      methods.value = found;
    });
  }, [methods]);
  const { programs = [], circles = [] } = methods.value ?? {};
  const program = programs.find((each) => each.name === name.value);
  if (!program) return null;
  const rounds = circles.map(
    (pegs, index) => `disk ${index + 1} goes ${[...pegs, pegs[0]].join("→")}`,
  );
  return (
    <>
      <Choice
        label="Program"
        options={Object.fromEntries(programs.map((each) => [each.name, each.name]))}
        value={name.value}
        onChange={(chosen) => {
          name.value = chosen;
        }}
      />
      <p class="small">
        {program.idea}
        {name.value === "cyclic" && ` Each disk keeps to its own circle: ${rounds.join(", ")}.`}
      </p>
      <code>{program.moves.join("  ")}</code>
      <details>
        <summary>The whole program</summary>
        <pre>{program.source}</pre>
      </details>
    </>
  );
}

/** False if there is no such step. */
function turnTo(index: number): (() => void) | false {
  if (index < INTRODUCTION_INDEX || index >= STEPS.length) return false;
  return () => {
    stepIndex.value = index;
    const { keepsSecret, buttons, rules = "classic" } = lessonStep.value;
    const isPlayingIt = game.status.value?.playing && game.status.value.rules === rules;
    if (keepsSecret && !isPlayingIt) Object.values(buttons)[0]?.();
  };
}

export function Lesson({ explanation }: { explanation: Explanation | undefined }) {
  const step = lessonStep.value;
  const index = STEPS.indexOf(step);
  const turning = (
    <>
      <Button label="Previous step" icon="previous" bare onClick={turnTo(index - 1)} />
      <span class="muted small">
        {step === INTRODUCTION ? `${STEPS.length} steps` : `Step ${index + 1} of ${STEPS.length}`}
      </span>
      <Button label="Next step" icon="next" bare onClick={turnTo(index + 1)} />
    </>
  );
  return (
    <Card
      title={`${step.rules ? "Part 2" : "Lesson"}: ${step.title}`}
      class="lesson"
      actions={turning}
    >
      <p aria-live="polite">{step.text}</p>
      <div class="row">
        {step === INTRODUCTION && <Button label="Begin the lesson" primary onClick={turnTo(0)} />}
        {step === INTRODUCTION && (
          <Button
            label="Part 2: other rules"
            onClick={turnTo(STEPS.findIndex(({ rules }) => rules))}
          />
        )}
        {Object.entries(step.buttons).map(([label, act], position) => (
          <Button key={label} label={label} primary={position === 0} onClick={act} />
        ))}
      </div>
      {step.extra === "halving" && <Halving rows={explanation?.halving ?? []} />}
      {step.extra === "methods" && <Methods />}
    </Card>
  );
}

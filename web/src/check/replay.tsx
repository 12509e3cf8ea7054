import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Scrubber } from "../play/scrubber.tsx";
import type { Replay as ReplayData, ReplayStep } from "../python/api.ts";
import { Stage } from "../towers/stage.tsx";
import { Button } from "../ui/controls.tsx";
import { prefersStillness } from "../ui/theme.ts";

const STEP_MS = 700;
const MOST_STEPS_AT_FIRST = 16; // a long replay starts this many steps before its end

export function Replay({ replay: { steps, pegNames, goal } }: { replay: ReplayData }) {
  const last = steps.length - 1;
  const at = useSignal(prefersStillness() ? last : Math.max(last - MOST_STEPS_AT_FIRST, 0));
  const wantsToRun = useSignal(true);
  const running = wantsToRun.value && at.value < last;

  useEffect(() => {
    if (!running) return;
    const timer = setInterval(() => {
      at.value = Math.min(at.value + 1, last);
    }, STEP_MS);
    return () => clearInterval(timer);
  }, [running, at, last]);

  function stopAt(index: number): void {
    wantsToRun.value = false;
    at.value = index;
  }

  function runOrPause(): void {
    wantsToRun.value = !running;
    if (at.value === last) at.value = 0;
  }

  const { position, caption, wrongPeg, liftedFrom } = steps[at.value] as ReplayStep;
  const layout = {
    position,
    held: liftedFrom ?? "",
    to: new Set(goal).size === 1 ? goal.charAt(0) : "",
    moveMs: STEP_MS,
  };
  return (
    <div class="player replay">
      <Stage
        layout={layout}
        names={pegNames}
        heldOver={liftedFrom && wrongPeg}
        note={{ text: "", wrongPeg }}
      />
      <div class="controls">
        <div class="row spread">
          <p
            class={wrongPeg ? "caption refused" : "caption"}
            aria-live={running ? "off" : "polite"}
          >
            {caption}
          </p>
          <div class="row transport">
            <Button
              label="One move back"
              icon="back"
              bare
              onClick={at.value > 0 && (() => stopAt(at.value - 1))}
            />
            <Button
              label={running ? "Pause" : "Replay"}
              icon={running ? "pause" : "play"}
              bare
              primary
              onClick={runOrPause}
            />
            <Button
              label="One move forward"
              icon="step"
              bare
              onClick={at.value < last && (() => stopAt(at.value + 1))}
            />
          </div>
        </div>
        <Scrubber
          move={BigInt(at.value)}
          total={BigInt(last)}
          onSeek={(move) => stopAt(Number(move))}
        />
      </div>
    </div>
  );
}

/** The Code view: an editor on one side, and what the program does on the other. */

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { state as boardState } from "../board/connection.ts";
import { chooseFiles, save } from "../files.ts";
import { Scrubber } from "../play/scrubber.tsx";
import { messageOf, toolsWorker } from "../python/client.ts";
import { Stage } from "../towers/stage.tsx";
import { Button, Card, Choice, Notice, Progress, Stepper } from "../ui/controls.tsx";
import { useDrop } from "../ui/drop.ts";
import { Calls } from "./calls.tsx";
import { Editor, type MarkedLine } from "./editor.tsx";
import { sourceOf } from "./marking.ts";
import * as player from "./player.ts";
import { linkToProgram, RULES, replaceSource, STARTER, work } from "./program.ts";
import { prepareSandbox } from "./sandbox.ts";

const PACES_MS = [2000, 1000, 600, 300, 100, 20];
const MOST_INPUT_DISKS = 10;
const MOST_PRINTED_SHOWN = 20_000;

/** The step on view. At the end, that is the last one. */
function presentStep() {
  const steps = player.timeline.value?.steps ?? [];
  const [line = 0, call = 0, printed = 0] = steps[player.at.value] ?? steps.at(-1) ?? [];
  return { line, call, printed };
}

function markedLine(): MarkedLine | undefined {
  const timeline = player.timeline.value;
  if (!timeline) return undefined;
  if (!player.isAtEnd.value) return { number: presentStep().line, kind: "present" };
  return timeline.wrongLine ? { number: timeline.wrongLine, kind: "wrong" } : undefined;
}

async function openFile([file]: File[]): Promise<void> {
  if (!file) return;
  try {
    replaceSource(await sourceOf(new Uint8Array(await file.arrayBuffer())));
  } catch (error) {
    player.problem.value = messageOf(error);
  }
}

function Program() {
  const program = work.current.value;
  const hasCopied = useSignal("");
  const state = player.state.value;
  useDrop(openFile);

  async function copyLink(): Promise<void> {
    const link = linkToProgram();
    try {
      await navigator.clipboard.writeText(link);
      hasCopied.value = link;
    } catch {
      prompt("A link to this program:", link);
    }
  }

  const actions = (
    <>
      {hasCopied.value && hasCopied.value === linkToProgram() && (
        <span class="muted small" role="status">
          Link copied
        </span>
      )}
      <Button label="Start afresh" icon="restart" bare onClick={() => replaceSource(STARTER)} />
      <Button
        label="Open a program"
        icon="open"
        bare
        onClick={() => chooseFiles({ accept: ".py" }, openFile)}
      />
      <Button
        label="Save as solver.py"
        icon="save"
        bare
        onClick={() => save("solver.py", program.source)}
      />
      <Button label="Copy a link to this program" icon="link" bare onClick={copyLink} />
    </>
  );
  return (
    <Card title="Your solver" class="program" actions={actions}>
      <Editor
        text={program.source}
        marked={markedLine()}
        onChange={(source) => {
          const before = work.current.value;
          work.retype({ ...before, source }, before.source, source);
        }}
        onRun={player.run}
      />
      <div class="row spread">
        <div class="row">
          {state === "running" ? (
            <Button label="Pause" icon="pause" primary onClick={() => player.seek()} />
          ) : (
            <Button label="Run" icon="play" primary onClick={state !== "recording" && player.run} />
          )}
          <Button label="Step" icon="step" onClick={state !== "recording" && player.step} />
          <Button label="Stop" icon="stop" onClick={state !== "stopped" && player.stop} />
        </div>
        <Choice
          label="Rules"
          options={RULES}
          value={program.rules}
          onChange={(rules) => work.edit({ ...program, rules })}
        />
      </div>
      <p class="muted small">
        Call <code>board.move</code>, or just print each move. Ctrl+Enter runs it. Tab indents;
        press Esc first to leave the editor with Tab.
      </p>
    </Card>
  );
}

function Settings() {
  const [pace, disks] = [PACES_MS.indexOf(player.moveMs.value), player.inputDisks.value];
  const setter = (setting: { value: number }, value: number | undefined) =>
    !!value &&
    (() => {
      setting.value = value;
    });
  return (
    <div class="row end">
      {boardState.value === "firmware" && (
        <label class="row small">
          <input
            type="checkbox"
            checked={player.usesBoard.value}
            onChange={({ currentTarget }) => {
              player.usesBoard.value = currentTarget.checked;
            }}
          />
          Move the connected board too
        </label>
      )}
      {/input\(|stdin|argv/.test(work.current.value.source) && (
        <Stepper
          text={`input: ${disks}`}
          less={["Fewer disks", setter(player.inputDisks, disks - 1)]}
          more={["More disks", disks < MOST_INPUT_DISKS && setter(player.inputDisks, disks + 1)]}
        />
      )}
      <Stepper
        text={`${player.moveMs.value / 1000} s a move`}
        less={["Slower", setter(player.moveMs, PACES_MS[pace - 1])]}
        more={["Faster", setter(player.moveMs, PACES_MS[pace + 1])]}
      />
    </div>
  );
}

function Towers() {
  const timeline = player.timeline.value;
  const scene = player.scene.value ?? timeline?.scenes[0];
  const pegs = scene?.pegNames ?? [...(work.current.value.rules === "four-pegs" ? "ABCD" : "ABC")];
  const layout = {
    position: scene?.position ?? "AAA",
    held: scene?.liftedFrom ?? "",
    to: scene?.to ?? pegs.at(-1) ?? "",
    moveMs: player.moveMs.value,
  };
  return (
    <section class="player replay" aria-label="The towers">
      <Stage
        layout={layout}
        names={pegs}
        heldOver={scene?.liftedFrom && scene.wrongPeg}
        note={{ text: "", wrongPeg: scene?.wrongPeg }}
      />
      <div class="controls">
        <div class="row spread">
          <p class={scene?.wrongPeg ? "caption refused" : "caption"}>{scene?.caption}</p>
          <Settings />
        </div>
        <Scrubber
          move={BigInt(player.at.value)}
          total={BigInt(timeline?.steps.length ?? 0)}
          onSeek={(step) => player.seek(Number(step))}
        />
      </div>
    </section>
  );
}

function Verdicts() {
  const [timeline, verdict] = [player.timeline.value, player.verdict.value];
  if (player.problem.value) return <Notice kind="bad">{player.problem.value}</Notice>;
  if (player.state.value === "recording") return <Progress text="Running your program…" />;
  if (!timeline || !player.isAtEnd.value) return null;
  return (
    <>
      <Notice kind={timeline.result.tone}>
        <b>This run.</b> {timeline.result.text}
      </Notice>
      {verdict === "pending" && <Progress text="Trying other sizes…" />}
      {verdict && verdict !== "pending" && (
        <Notice kind={verdict.tone}>
          <b>Several sizes.</b> {verdict.text}
          {verdict.tone === "bad" && timeline.result.tone === "good" && (
            <p>
              The checker gives the size to <code>input()</code>, or calls your{" "}
              <code>solve(board, disks, source, target, spare)</code>.
            </p>
          )}
        </Notice>
      )}
    </>
  );
}

function Printed() {
  const timeline = player.timeline.value;
  const box = useRef<HTMLPreElement>(null);
  const text = player.isAtEnd.value
    ? `${timeline?.printed}${timeline?.traceback}`
    : timeline?.printed.slice(0, presentStep().printed);
  useEffect(() => box.current?.scrollTo(0, box.current.scrollHeight), [text]);
  if (!text) return null;
  return (
    <Card title="What it printed" class="printed">
      <pre ref={box}>{text.slice(-MOST_PRINTED_SHOWN)}</pre>
    </Card>
  );
}

function Tree() {
  const timeline = player.timeline.value;
  let newest = 0;
  for (const [, call] of timeline?.steps.slice(0, player.at.value + 1) ?? []) {
    newest = Math.max(newest, call);
  }
  return (
    <Card title="Its tree of calls" class="calls">
      {timeline?.steps.length ? (
        <Calls calls={timeline.calls} present={presentStep().call} newest={newest} />
      ) : (
        <p class="muted small">
          Press Run or Step. Each call that your program makes appears here.
        </p>
      )}
    </Card>
  );
}

export function Code() {
  useEffect(() => {
    prepareSandbox();
    toolsWorker.call("code.sizes", {}); // this starts the checker, so that Run need not wait
    return player.stop;
  }, []);
  return (
    <div class="two-columns code">
      <div class="column">
        <Program />
        <Verdicts />
      </div>
      <div class="column">
        <Towers />
        <Tree />
        <Printed />
      </div>
    </div>
  );
}

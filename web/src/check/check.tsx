import { useEffect, useRef } from "preact/hooks";
import { bytesOf } from "../base64.ts";
import { chooseFiles, save } from "../files.ts";
import type { MarkedRow } from "../python/api.ts";
import { tools } from "../python/client.ts";
import { Button, Card, Notice, Progress } from "../ui/controls.tsx";
import { useDrop } from "../ui/drop.ts";
import { Options } from "../ui/fields.tsx";
import { Icon } from "../ui/icons.tsx";
import { capitalised, counted } from "../words.ts";
import * as marking from "./marking.ts";
import { Replay } from "./replay.tsx";

const EXAMPLE = `Move disk 1 from A to C
Move disk 2 from A to B
Move disk 1 from C to B
Move disk 3 from A to C
Move disk 1 from B to A
Move disk 2 from B to A
Move disk 1 from A to C
`;

function toneOf(row: MarkedRow) {
  return row.result === "right" ? "good" : row.result === "wrong" ? "bad" : "warn";
}

function Lists() {
  const { pasted, files, options } = marking;
  const clear = () => {
    files.value = [];
    pasted.value = "";
  };
  const actions = (
    <>
      {(pasted.value || files.value.length > 0) && <Button label="Clear" onClick={clear} />}
      <Button
        label="Add files"
        icon="open"
        primary
        onClick={() => chooseFiles({ multiple: true }, marking.addFiles)}
      />
    </>
  );
  return (
    <Card title="Move lists" actions={actions}>
      <textarea
        aria-label="A move list"
        rows={files.value.length ? 2 : 8}
        spellcheck={false}
        placeholder="Paste a solver's moves, or drop a class's files here."
        value={pasted.value}
        onInput={({ currentTarget }) => {
          pasted.value = currentTarget.value;
        }}
      />
      <Options
        values={options}
        fields={{
          disks: ["Disks", "any"],
          from: ["From", "any"],
          to: ["To", "any"],
          pegs: ["Pegs", "any"],
        }}
      />
      <details open={["position", "goal", "pattern"].some((name) => options.peek()[name])}>
        <summary class="small">Other positions, or a notation of your own</summary>
        <Options
          values={options}
          fields={{
            position: ["Position", "like CCA"],
            goal: ["Goal", "like AAC"],
            pattern: ["Pattern", "{from} to {to}"],
          }}
        />
      </details>
      {marking.problem.value && <Notice kind="bad">{marking.problem.value}</Notice>}
    </Card>
  );
}

function Verdicts() {
  const [rows, table, progress] = [marking.rows.value, marking.table.value, marking.progress.value];
  if (!rows.length && !progress) return null;
  const saving = table && (
    <Button
      label="Save as CSV"
      icon="save"
      onClick={() => save("verdicts.csv", bytesOf(table.csv))}
    />
  );
  return (
    <Card title="Verdicts" actions={saving}>
      {progress && (
        <Progress
          text={
            tools.started.value < 1
              ? "Starting the checker…"
              : `Marking ${counted(progress.of, "list")}…`
          }
          fraction={progress.done ? progress.done / progress.of : undefined}
        />
      )}
      <p class="muted" role="status">
        {table?.summary}
      </p>
      <table class="verdicts">
        <thead>
          <tr>
            {["File", "Result", "Disks", "Moves", "Line", "Feedback"].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr
              key={index}
              aria-current={index === marking.chosen.value?.index}
              onClick={() => marking.choose(index)}
            >
              <td>
                <button type="button">{row.file}</button>
              </td>
              <td>
                <span class={`badge ${toneOf(row)}`}>{row.result}</span>
              </td>
              <td>{row.disks}</td>
              <td>{row.moves}</td>
              <td>{row.line}</td>
              <td>{row.feedback}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

function Chosen() {
  const chosen = marking.chosen.value;
  const row = chosen && marking.rows.value[chosen.index];
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // On a phone the replay is far below the table. A lone list is chosen while it is being typed.
    if (chosen && marking.rows.value.length > 1)
      holder.current?.scrollIntoView({ block: "nearest" });
  }, [chosen]);

  if (!chosen || !row) {
    const example = () => {
      marking.pasted.value = EXAMPLE;
    };
    return (
      <div class="card empty chosen">
        <Icon name="check" />
        <h2>
          {marking.rows.value.length ? "Choose a list to replay it" : "Is the solution right?"}
        </h2>
        <p class="muted">
          Each move is checked against the rules, and the whole against the shortest way. A list is
          replayed here, up to its mistake. No file leaves this computer.
        </p>
        {!marking.rows.value.length && !marking.pasted.value && (
          <Button label="Try an example" onClick={example} />
        )}
      </div>
    );
  }
  const { replay } = chosen;
  return (
    <div class="chosen" ref={holder}>
      <Card title={row.file}>
        <Notice kind={toneOf(row)}>{replay.message}</Notice>
        {replay.stops.length > 0 && <Replay key={replay} replay={replay} />}
        <p class="muted small">{replay.remarks.map((remark) => `${capitalised(remark)}. `)}</p>
      </Card>
    </div>
  );
}

export function Check() {
  useEffect(marking.keepMarked, []);
  useDrop(marking.addFiles);
  return (
    <div class="two-columns check">
      <div class="column">
        <Lists />
        <Verdicts />
      </div>
      <Chosen />
    </div>
  );
}

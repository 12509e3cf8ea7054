import { useEffect, useRef } from "preact/hooks";
import { bytesOf } from "../base64.ts";
import { chooseFiles, save } from "../files.ts";
import { capitalised, counted } from "../format.ts";
import type { MarkedRow, Remedy } from "../python/api.ts";
import { toolsWorker } from "../python/client.ts";
import { Button, Card, Problems, Progress } from "../ui/controls.tsx";
import { useDrop } from "../ui/drop.ts";
import { Icon } from "../ui/icons.tsx";
import * as lists from "./class.ts";
import * as marking from "./marking.ts";
import { MarkingOptions } from "./options.tsx";
import { Replay } from "./replay.tsx";

function toneOf(row: MarkedRow) {
  return row.result === "right" ? "good" : row.result === "wrong" ? "bad" : "warn";
}

function setClassOption({ field = "", value = "" }: Remedy): void {
  lists.edit({ options: { ...lists.current.value.options, [field]: value } });
}

function PuzzleQuestion() {
  const { disks, position, goal } = lists.current.value.options;
  const isGiven = !!(disks || position || goal)?.trim();
  const answer = () => lists.edit({ isPuzzleChosen: true });
  return (
    <div class="question warn">
      <p>
        Which puzzle did you set? Fill in Disks, From, To and Rules above. A box that is left empty
        accepts anything, so a student who solved an easier puzzle would be marked right.
      </p>
      <div class="row end">
        {!isGiven && <Button label="Accept any puzzle" onClick={answer} />}
        <Button label="Mark the class" primary onClick={isGiven && answer} />
      </div>
    </div>
  );
}

function Lists() {
  const { pasted, files, options } = lists.current.value;
  const canClear = pasted || files.length > 0 || Object.values(options).some(Boolean);
  const actions = (
    <>
      {canClear && <Button label="Clear" onClick={lists.clear} />}
      <Button
        label="Add a folder"
        onClick={() => chooseFiles({ webkitdirectory: true }, lists.addFolder)}
      />
      <Button
        label="Add files"
        icon="open"
        primary
        onClick={() => chooseFiles({ multiple: true }, lists.addFiles)}
      />
    </>
  );
  return (
    <Card title="Move lists" class="lists" actions={actions}>
      <textarea
        aria-label="A move list"
        rows={files.length ? 2 : 8}
        spellcheck={false}
        placeholder="Paste a solver's moves, or drop a class's files here."
        value={pasted}
        onInput={({ currentTarget }) => lists.retype(currentTarget.value)}
      />
      <MarkingOptions
        values={options}
        onChange={(values) => lists.edit({ options: values })}
        problems={marking.problems.value}
      />
      <Problems kind="bad" problems={marking.problems.value} onRemedy={setClassOption} />
      {lists.reading.value > 0 && (
        <Progress text={`Reading ${counted(lists.reading.value, "file")}…`} />
      )}
      {marking.mustChoosePuzzle.value && <PuzzleQuestion />}
    </Card>
  );
}

function Row({ list }: { list: lists.List }) {
  const row = marking.rows.value[list.id];
  const hasOwnOptions = Object.values(lists.current.value.ownOptions[list.id] ?? {}).some(Boolean);
  return (
    <tr
      aria-current={list.id === marking.chosen.value?.list?.id}
      onClick={({ target }) => (target as Element).closest(".button") || marking.choose(list)}
    >
      <td>
        <button type="button">{list.name}</button>
        {hasOwnOptions && <span class="muted small"> has its own settings</span>}
      </td>
      <td>{row && <span class={`badge ${toneOf(row)}`}>{row.result}</span>}</td>
      <td>{row?.disks}</td>
      <td>{row?.moves}</td>
      <td>{row?.line}</td>
      <td>{row?.feedback}</td>
      <td>
        <Button
          label={`Remove ${list.name}`}
          icon="close"
          bare
          onClick={() => lists.removeList(list)}
        />
      </td>
    </tr>
  );
}

function Verdicts() {
  const [all, table, progress] = [
    lists.listsOf(lists.current.value),
    marking.table.value,
    marking.progress.value,
  ];
  if (!all.length) return null;
  const saving = table && (
    <Button
      label="Save as CSV"
      icon="save"
      onClick={() => save("verdicts.csv", bytesOf(table.csv))}
    />
  );
  return (
    <Card title="Verdicts" class="verdicts-card" actions={saving}>
      {progress && (
        <Progress
          text={
            toolsWorker.started.value < 1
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
            <th aria-label="Remove" />
          </tr>
        </thead>
        <tbody>
          {all.map((list) => (
            <Row key={list.id} list={list} />
          ))}
        </tbody>
      </table>
    </Card>
  );
}

function NothingChosen() {
  const hasLists = lists.listsOf(lists.current.value).length > 0;
  return (
    <div class="card empty chosen">
      <Icon name="check" />
      <h2>{hasLists ? "Choose a list to replay it" : "Is the solution right?"}</h2>
      <p class="muted">
        Each move is checked against the rules, and the whole against the shortest way. A list is
        replayed here, up to its mistake. No file leaves this computer.
      </p>
      {!hasLists && <Button label="Try an example" onClick={marking.showExample} />}
    </div>
  );
}

function Chosen() {
  const chosen = marking.chosen.value;
  const { options, ownOptions } = lists.current.value;
  const isClass = lists.listsOf(lists.current.value).length > 1;
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // On a phone the replay is far below. A lone list is left alone, since it is still being typed.
    if (isClass || chosen?.text) holder.current?.scrollIntoView({ block: "nearest" });
  }, [chosen?.list?.id, chosen?.text]);
  if (!chosen) return <NothingChosen />;

  const { list, text, row, replay } = chosen;
  const own = list && (ownOptions[list.id] ?? (isClass ? {} : undefined));
  const applyRemedy = (remedy: Remedy) =>
    own
      ? lists.setOwnOptions(list, { ...own, [remedy.field ?? ""]: remedy.value ?? "" })
      : setClassOption(remedy);
  return (
    <div class="chosen" ref={holder}>
      <Card title={row.file}>
        <Problems kind={toneOf(row)} problems={[replay.verdict]} onRemedy={applyRemedy} />
        {replay.steps.length > 0 && <Replay key={replay} replay={replay} />}
        {text && <pre>{text}</pre>}
        <p class="muted small">{replay.remarks.map((remark) => `${capitalised(remark)}. `)}</p>
        {own && (
          <details
            key={list.id}
            class="own-options"
            open={!!replay.verdict.field || Object.keys(own).length > 0}
          >
            <summary class="small">Settings for this list alone</summary>
            <MarkingOptions
              values={own}
              inherited={options}
              onChange={(values) => lists.setOwnOptions(list, values)}
              problems={[replay.verdict]}
            />
          </details>
        )}
      </Card>
    </div>
  );
}

export function Check() {
  useEffect(marking.keepMarked, []);
  useEffect(lists.removeUnusedFiles, []);
  useDrop(lists.addFiles, lists.skipped);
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

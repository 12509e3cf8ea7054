/** The controls under the towers: those of the show, or those of a game. */

import { counted, grouped } from "../format.ts";
import type { Control, Status } from "../python/api.ts";
import type { ShownBoard } from "../towers/shown-board.ts";
import { Button, Choice, Stepper } from "../ui/controls.tsx";
import { LiveInput } from "../ui/fields.tsx";
import { useKeys } from "./keys.ts";
import { Scrubber } from "./scrubber.tsx";

export const BOARD_RULES = { classic: "Classic", cyclic: "Cyclic", adjacent: "Adjacent" };

interface Props {
  board: ShownBoard;
  status: Status;
}

interface SecretProps {
  /** Never tell the fewest moves, since a class is to find them. */
  keepsSecret?: boolean;
}

function paceText(moveMs: number): string {
  if (moveMs > 500 || 1000 % moveMs) return `${moveMs / 1000} s a move`;
  return `${grouped(Math.round(1000 / moveMs))} moves/s`;
}

/** The move's number, which can be typed over. */
function MoveBox({ board, status, total }: Props & { total: bigint }) {
  return (
    <div class="move-box">
      Move
      <LiveInput
        aria-label="Go to move"
        title="Type a move, like 49 or 2^63, and press Enter"
        value={grouped(status.move)}
        style={{ width: `${Math.max(grouped(total).length * 0.88, 3) + 2.5}ch` }}
        onEnter={(text) => board.use("seek", text)}
      />
      <span>of {grouped(total)}</span>
    </div>
  );
}

function ShowLine({ board, status }: Props) {
  const move = BigInt(status.move);
  const total = move + BigInt(status.left);
  return (
    <div class="controls-line">
      <div class="row spread">
        <MoveBox board={board} status={status} total={total} />
        <span class="muted">{status.left === "0" ? "Solved" : `${status.timeLeft} left`}</span>
      </div>
      <Scrubber move={move} total={total} onSeek={(wanted) => board.seek(wanted)} />
    </div>
  );
}

function GameLine({ status, keepsSecret }: Props & SecretProps) {
  const won = status.state === "won";
  return (
    <div class="controls-line game">
      <dl class="tally">
        <div>
          <dt>Moves</dt>
          <dd>{grouped(status.move)}</dd>
        </div>
        {/* Finding the fewest is the puzzle, so it is told only at the end. */}
        <div>
          <dt>Fewest</dt>
          <dd>{won && !keepsSecret ? grouped(status.minimum) : "?"}</dd>
        </div>
      </dl>
      <p class={won ? "won" : "muted"} role="status">
        {won && keepsSecret ? "Solved! Can it be done in fewer moves?" : status.advice}
      </p>
    </div>
  );
}

export function Controls({ board, keepsSecret }: { board: ShownBoard } & SecretProps) {
  useKeys(board);
  const status = board.status.value;
  if (!status) return null;
  const { playing } = status;
  const action = (control: Control) =>
    status.controls.includes(control) && (() => board.use(control));
  const running = status.state === "running";
  const Line = playing ? GameLine : ShowLine;

  return (
    <div class="controls">
      <Line board={board} status={status} keepsSecret={keepsSecret} />
      <div class="controls-buttons">
        <div class="row">
          <Choice
            label="Who moves"
            options={{ watch: "Watch", play: "Play" }}
            value={playing ? "play" : "watch"}
            onChange={(who) => board.use(who === "play" ? "new_game" : "watch")}
          />
          <select
            aria-label="Rules"
            value={status.rules}
            onChange={({ currentTarget }) => {
              board.use("choose_rules", currentTarget.value);
              currentTarget.value = status.rules; // until the board has really changed them
            }}
          >
            {Object.entries(BOARD_RULES).map(([name, label]) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </select>
        </div>
        {playing ? (
          <div class="row centre" key="game">
            <Button label="Undo" icon="undo" onClick={action("undo")} />
            <Button label="Hint" icon="hint" onClick={action("hint")} />
            <Button label="Scramble" icon="scramble" onClick={action("scramble")} />
            <Button
              label="New game"
              icon="restart"
              onClick={action("new_game")}
              primary={status.state === "won"}
            />
          </div>
        ) : (
          <div class="row centre transport" key="show">
            <Button label="One move back" icon="back" onClick={action("back")} bare />
            <Button
              label={running ? "Pause" : "Run"}
              icon={running ? "pause" : "play"}
              onClick={action("pause_or_run")}
              bare
              primary
            />
            <Button label="One move forward" icon="step" onClick={action("step")} bare />
          </div>
        )}
        <div class="row end">
          {!playing && (
            <Stepper
              text={paceText(status.moveMs)}
              less={["Slower", action("slower")]}
              more={["Faster", action("faster")]}
            />
          )}
          <Stepper
            text={counted(status.position.length, "disk")}
            less={["Fewer disks", action("fewer_disks")]}
            more={["More disks", action("more_disks")]}
          />
        </div>
      </div>
    </div>
  );
}

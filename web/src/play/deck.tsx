/** The controls under the towers: those of the show, or those of a game. */

import type { Status } from "../python/api.ts";
import { live, messageOf } from "../python/client.ts";
import type { Puppet } from "../towers/puppet.ts";
import { Button, Choice, Stepper } from "../ui/controls.tsx";
import { LiveInput } from "../ui/fields.tsx";
import { counted, grouped } from "../words.ts";
import { actionsFor } from "./actions.ts";
import { useKeys } from "./keys.ts";
import { Scrubber } from "./scrubber.tsx";

interface Props {
  puppet: Puppet;
  status: Status;
}

function paceText(moveMs: number): string {
  if (moveMs >= 1000) return `${moveMs / 1000} s a move`;
  return `${grouped(Math.round(1000 / moveMs))} moves/s`;
}

/** The move's number, which can be typed over. */
function MoveBox({ puppet, status, total }: Props & { total: bigint }) {
  async function goTo(text: string): Promise<boolean> {
    try {
      const move = BigInt(await live.call("stage.count", text));
      if (move > total) throw new Error(`This puzzle has only ${counted(total, "move")}.`);
      await puppet.seek(move);
      return true;
    } catch (error) {
      puppet.remark({ text: messageOf(error) });
      return false;
    }
  }

  return (
    <div class="move-box">
      Move
      <LiveInput
        aria-label="Go to move"
        title="Type a move, like 49 or 2^63, and press Enter"
        value={grouped(status.move)}
        style={{ width: `${Math.max(grouped(total).length * 0.88, 3) + 2.5}ch` }}
        onEnter={goTo}
      />
      <span>of {grouped(total)}</span>
    </div>
  );
}

function ShowLine({ puppet, status }: Props) {
  const move = BigInt(status.move);
  const total = move + BigInt(status.left);
  return (
    <div class="deck-line">
      <div class="row spread">
        <MoveBox puppet={puppet} status={status} total={total} />
        <span class="muted">{status.left === "0" ? "Solved" : `${status.timeLeft} left`}</span>
      </div>
      <Scrubber move={move} total={total} onSeek={(wanted) => puppet.seek(wanted)} />
    </div>
  );
}

function advice({ state, held, move, minimum, to }: Status): string {
  if (state === "won" && move === minimum) return "Solved, in the fewest moves there are!";
  if (state === "won") return `Solved! It can be done in ${counted(minimum, "move")}.`;
  if (held) return `Now choose a peg for the disk from ${held}.`;
  return `Move the tower to ${to}. Tap or drag, and never put a disk on a smaller one.`;
}

function GameLine({ status }: Props) {
  return (
    <div class="deck-line game">
      <dl class="tally">
        <div>
          <dt>Moves</dt>
          <dd>{grouped(status.move)}</dd>
        </div>
        {/* Finding the fewest is the puzzle, so it is told only at the end. */}
        <div>
          <dt>Fewest</dt>
          <dd>{status.state === "won" ? grouped(status.minimum) : "?"}</dd>
        </div>
      </dl>
      <p class={status.state === "won" ? "won" : "muted"} role="status">
        {advice(status)}
      </p>
    </div>
  );
}

export function Deck({ puppet }: { puppet: Puppet }) {
  useKeys(puppet);
  const status = puppet.status.value;
  if (!status) return null;
  const actions = actionsFor(puppet, status);
  const playing = status.mode === "play";
  const running = status.state === "running";
  const Line = playing ? GameLine : ShowLine;

  return (
    <div class="deck">
      <Line puppet={puppet} status={status} />
      <div class="deck-buttons">
        <Choice
          label="Who moves"
          options={{ watch: "Watch", play: "Play" }}
          value={playing ? "play" : "watch"}
          onChange={(who) => (who === "play" ? actions.newGame() : actions.watch())}
        />
        {playing ? (
          <div class="row centre" key="game">
            <Button label="Undo" icon="undo" onClick={actions.undo} />
            <Button label="Hint" icon="hint" onClick={actions.hint} />
            <Button label="Scramble" icon="scramble" onClick={actions.scramble} />
            <Button
              label="New game"
              icon="restart"
              onClick={actions.newGame}
              primary={status.state === "won"}
            />
          </div>
        ) : (
          <div class="row centre transport" key="show">
            <Button label="One move back" icon="back" onClick={actions.back} bare />
            <Button
              label={running ? "Pause" : "Run"}
              icon={running ? "pause" : "play"}
              onClick={actions.runOrPause}
              bare
              primary
            />
            <Button label="One move forward" icon="step" onClick={actions.step} bare />
          </div>
        )}
        <div class="row end">
          {!playing && (
            <Stepper
              text={paceText(status.moveMs)}
              less={["Slower", actions.slower]}
              more={["Faster", actions.faster]}
            />
          )}
          <Stepper
            text={counted(status.position.length, "disk")}
            less={["Fewer disks", actions.fewerDisks]}
            more={["More disks", actions.moreDisks]}
          />
        </div>
      </div>
    </div>
  );
}

/** The card that saves all that a board has stored to a file, and puts such a file on a board. */

import { bytesOf } from "../base64.ts";
import { chooseFiles, save } from "../files.ts";
import { serialWorker } from "../python/client.ts";
import { Button, Card } from "../ui/controls.tsx";
import { busy, state } from "./connection.ts";
import * as jobs from "./jobs.ts";
import { JobReport } from "./work.tsx";

// A backup is a few kilobytes, so a file that is cut here was not one.
const MOST_BYTES_READ = 1_000_000;

function backUp(): void {
  jobs.run("backup", "Backing up…", async () => {
    const { name, base64 } = await serialWorker.call("board.back_up");
    save(name, bytesOf(base64));
    return { ok: true, text: `The backup is in your downloads, as ${name}.` };
  });
}

function restore([file]: File[]): void {
  if (!file || busy.value) return;
  jobs.run("restore", "Restoring. Leave the board plugged in.", async () => {
    const content = new Uint8Array(await file.slice(0, MOST_BYTES_READ).arrayBuffer());
    return serialWorker.call("board.restore", file.name, content);
  });
}

export function Backup() {
  const ready = ["firmware", "other"].includes(state.value) && !busy.value;
  return (
    <Card title="Back up or restore">
      <p class="muted small">
        One file holds the board's config, calibration, clock and scores. Restore it on any Pico,
        and the clock makes up the time since.
      </p>
      <div class="row fill">
        <Button label="Back up" icon="save" onClick={ready && backUp} />
        <Button
          label="Restore"
          icon="open"
          onClick={ready && (() => chooseFiles({ accept: ".json" }, restore))}
        />
      </div>
      <JobReport name="backup" />
      <JobReport name="restore" />
    </Card>
  );
}

import { useEffect } from "preact/hooks";
import { Controls } from "../play/controls.tsx";
import { messageOf, serialWorker } from "../python/client.ts";
import { Towers } from "../towers/towers.tsx";
import { Button, Card, Problems, Progress } from "../ui/controls.tsx";
import { Icon } from "../ui/icons.tsx";
import { Backup } from "./backup.tsx";
import { CommandBox } from "./command.tsx";
import { busy, connect, disconnect, identity, mirror, state } from "./connection.ts";
import { applyRemedy, hasStoppedBoard, stopServos } from "./jobs.ts";
import { LedSetup } from "./led-setup.tsx";
import { NewPico } from "./new-pico.tsx";
import { canUseSerial } from "./serial.ts";
import { Install, Verify } from "./work.tsx";

// Sending a picture takes some of the board's time, so the page pauses between requests.
const REST_MS = 25;

function keepLooking(): () => void {
  let looking = true;
  (async () => {
    while (looking) {
      await mirror.look();
      await new Promise((done) => setTimeout(done, REST_MS));
      await new Promise(requestAnimationFrame); // which never comes while the tab is hidden
    }
  })();
  return () => {
    looking = false;
  };
}

function Mirrored() {
  useEffect(keepLooking, []);
  const stop = () => stopServos().catch((error) => mirror.showNote({ text: messageOf(error) }));
  const hasServos = mirror.status.value?.hasServos;
  return (
    <section class="player" aria-label="The board's LEDs">
      <Towers board={mirror} playable>
        <div class="stage-bar">
          <span class={busy.value ? "badge warn" : "badge good"}>
            {busy.value ? "Busy" : "Live"}
          </span>
          {hasServos && <Button label="Stop the servos" icon="stop" onClick={stop} />}
        </div>
      </Towers>
      <Controls board={mirror} />
    </section>
  );
}

const ABSENT = {
  none: [
    "Connect a Pico",
    "Plug it in by USB to see its LEDs here, steer it, check its moves, or install the firmware.",
  ],
  lost: ["The board was unplugged", "Plug it in again, and the page will find it."],
  other: [
    "No firmware is running",
    "The port is open. Install puts the firmware on any Pico that has MicroPython.",
  ],
} as const;

function Absent({ why }: { why: keyof typeof ABSENT }) {
  const [usualTitle, text] = ABSENT[why];
  const { title = usualTitle, problems } = identity.value;
  return (
    <div class="card empty">
      <Icon name="board" />
      <h2 aria-live="polite">{title}</h2>
      <p class="muted">{text}</p>
      <Problems kind="warn" problems={problems} onRemedy={applyRemedy} />
      {why === "other" ? (
        <Button label="Disconnect" onClick={!busy.value && disconnect} />
      ) : (
        <>
          <Button label="Connect" primary onClick={() => connect(false)} />
          <button type="button" class="link small" onClick={() => connect(true)}>
            Another maker's board? List all ports
          </button>
        </>
      )}
    </div>
  );
}

function Waiting({ text, fraction }: { text: string; fraction?: number }) {
  return (
    <div class="card empty">
      <Icon name="board" />
      <Progress text={text} fraction={fraction} />
    </div>
  );
}

function Main() {
  if (!canUseSerial) {
    return (
      <div class="card empty">
        <Icon name="board" />
        <h2>This browser cannot reach a board</h2>
        <p class="muted">
          That takes Web Serial, in a recent Chrome or Edge on a computer or Chromebook, with the
          page opened from a file or over https. Everything else here works as it is.
        </p>
      </div>
    );
  }
  if (hasStoppedBoard())
    return <Waiting text="The show waits while the page works on the board." />;
  if (state.value === "identifying") {
    const started = serialWorker.started.value;
    return started < 1 ? (
      <Waiting text="Starting…" fraction={started} />
    ) : (
      <Waiting text="Asking the board…" />
    );
  }
  return state.value === "firmware" ? <Mirrored /> : <Absent why={state.value} />;
}

function About({ facts }: { facts: Record<string, string> }) {
  const attention = mirror.status.value?.attention;
  return (
    <Card
      title="This board"
      actions={<Button label="Disconnect" onClick={!busy.value && disconnect} />}
    >
      {attention && <Problems kind="warn" problems={[attention]} onRemedy={applyRemedy} />}
      <dl class="facts">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <CommandBox />
    </Card>
  );
}

export function Board() {
  const { facts } = identity.value;
  return (
    <div class="two-columns board">
      <div class="column">
        <Main />
        {facts ? <About facts={facts} /> : <NewPico />}
      </div>
      <div class="column">
        <Install />
        <LedSetup />
        <Verify />
        <Backup />
      </div>
    </div>
  );
}

import { useEffect } from "preact/hooks";
import { Deck } from "../play/deck.tsx";
import { messageOf, talker } from "../python/client.ts";
import { Towers } from "../towers/towers.tsx";
import { Button, Card, Notice, Progress } from "../ui/controls.tsx";
import { Icon } from "../ui/icons.tsx";
import { CommandBox } from "./command.tsx";
import { busy, connect, disconnect, greeting, mirror, state } from "./connection.ts";
import { job, stopServos } from "./jobs.ts";
import { NewPico } from "./new-pico.tsx";
import { canUseSerial } from "./serial.ts";
import { Install, Verify } from "./work.tsx";

// Each picture costs the board some of its frame, so the mirror rests between them.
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
  const stop = () => stopServos().catch((error) => mirror.remark({ text: messageOf(error) }));
  const hasServos = !!mirror.status.value?.servos;
  return (
    <section class="player" aria-label="The board's LEDs">
      <Towers puppet={mirror} playable>
        <div class="stage-bar">
          <span class={busy.value ? "badge warn" : "badge good"}>
            {busy.value ? "Busy" : "Live"}
          </span>
          {hasServos && <Button label="Stop the servos" icon="stop" onClick={stop} />}
        </div>
      </Towers>
      <Deck puppet={mirror} />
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
  const [title, text] = ABSENT[why];
  const { problem } = greeting.value;
  return (
    <div class="card empty">
      <Icon name="board" />
      <h2 aria-live="polite">{title}</h2>
      <p class="muted">{text}</p>
      {problem && <Notice kind="warn">{problem}</Notice>}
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
  if (busy.value && job.value?.name === "install")
    return <Waiting text="Working on the board's files…" />;
  if (state.value === "greeting") {
    const started = talker.started.value;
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
      {attention && <Notice kind="warn">{attention}</Notice>}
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
  const { facts } = greeting.value;
  return (
    <div class="two-columns board">
      <div class="column">
        <Main />
        {facts ? <About facts={facts} /> : <NewPico />}
      </div>
      <div class="column">
        <Install />
        <Verify />
      </div>
    </div>
  );
}

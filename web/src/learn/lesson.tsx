/** The steps of docs/lesson.md, each with buttons that set the towers up for it. */

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { changeLook, game } from "../play/game.ts";
import type { Method, Place } from "../python/api.ts";
import { live } from "../python/client.ts";
import { stored } from "../stored.ts";
import { Button, Card, Choice } from "../ui/controls.tsx";
import { treeShape } from "./tree.tsx";

interface Step {
  title: string;
  text: string;
  buttons: Record<string, () => void>;
  showsMethods?: boolean;
}

function goes(place: Place, shape: typeof treeShape.value = "tree") {
  return () => {
    treeShape.value = shape;
    game.goTo({ pace: "1000", ...place });
  };
}

/** With plain disks, because the matrix would show the fewest moves. */
function plays(disks: string) {
  return async () => {
    await changeLook("disks");
    goes({ disks, game: "" })();
  };
}

const STEPS: Step[] = [
  {
    title: "Play",
    text: "Move the tower to C, one disk at a time, and never put a disk on a smaller one. What is the fewest moves for 1, 2, 3 and 4 disks? Can you predict it for 6?",
    buttons: {
      "Play with 2 disks": plays("2"),
      "3 disks": plays("3"),
      "4 disks": plays("4"),
    },
  },
  {
    title: "Recursion",
    text: "Before the largest disk can move, where must all the others be? Each call is two smaller calls and one move, so T(n) = 2T(n − 1) + 1, which is 2ⁿ − 1.",
    buttons: {
      "Just before disk 4 moves": goes({ disks: "4", move: "7" }),
      "Watch the calls": goes({ disks: "4" }),
    },
  },
  {
    title: "Binary",
    text: "Which disk moves when? Step through the moves and follow the binary count. Then find move 49 without making those before it: it is past the middle, 32, so it lies in the second half; and so on down.",
    buttons: {
      "Count with 5 disks": goes({ disks: "5", move: "1" }, "ruler"),
      "Move 49 of 6 disks": goes({ disks: "6", to: "B", move: "49" }),
    },
  },
  {
    title: "Four programs, one answer",
    text: "The shortest solution is unique, so different ideas must agree, move for move.",
    buttons: { "Follow with 3 disks": goes({ disks: "3", move: "0" }) },
    showsMethods: true,
  },
  {
    title: "Every position at once",
    text: "Join the positions that are one move apart, and a fractal appears. A position names each disk's peg, the smallest first. The shortest way from CCA to AAC moves the largest disk twice. Why?",
    buttons: {
      "Watch 3 disks": goes({ disks: "3" }),
      "Start at CCA": goes({ position: "CCA", game: "" }),
      "Show the way": async () => game.goTo(await live.call("learn.shortest_game", "CCA", "AAC")),
    },
  },
  {
    title: "The end of the world",
    text: "In the legend, the world ends when 64 disks have been moved. Read the time left. Then jump to the middle: how did the page get there at once?",
    buttons: {
      "Start 64 disks": goes({ disks: "64" }),
      "Go to move 2^63": goes({ disks: "64", move: "2^63" }),
    },
  },
  {
    title: "Homework",
    text: "Write a solver in any language, and have it print its moves. Check reads them as they are printed, and replays them up to the first mistake.",
    buttons: { "Open Check": () => location.assign("#check") },
  },
];

const stepIndex = stored("lesson", 0);

function Methods() {
  const methods = useSignal<Method[]>([]);
  const name = useSignal("recursive");
  useEffect(() => {
    live.call("learn.methods", 3).then((found) => {
      methods.value = found;
    });
  }, [methods]);
  const method = methods.value.find((each) => each.name === name.value);
  if (!method) return null;
  return (
    <>
      <Choice
        label="Program"
        options={Object.fromEntries(methods.value.map((each) => [each.name, each.name]))}
        value={name.value}
        onChange={(chosen) => {
          name.value = chosen;
        }}
      />
      <p class="small">{method.idea}</p>
      <code>{method.moves.join("  ")}</code>
      <details>
        <summary>The program</summary>
        <pre>{method.source}</pre>
      </details>
    </>
  );
}

export function Lesson() {
  const index = stepIndex.value in STEPS ? stepIndex.value : 0;
  const step = STEPS[index] as Step;
  const turnTo = (wanted: number) =>
    wanted in STEPS &&
    (() => {
      stepIndex.value = wanted;
    });
  const turning = (
    <>
      <Button label="Previous step" icon="previous" bare onClick={turnTo(index - 1)} />
      <span class="muted small">
        Step {index + 1} of {STEPS.length}
      </span>
      <Button label="Next step" icon="next" bare onClick={turnTo(index + 1)} />
    </>
  );
  return (
    <Card title={`Lesson: ${step.title}`} class="lesson" actions={turning}>
      <p aria-live="polite">{step.text}</p>
      {step.showsMethods && <Methods />}
      <div class="row">
        {Object.entries(step.buttons).map(([label, act], position) => (
          <Button key={label} label={label} primary={position === 0} onClick={act} />
        ))}
      </div>
    </Card>
  );
}

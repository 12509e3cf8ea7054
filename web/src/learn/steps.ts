/** The steps of docs/lesson.md, each with buttons that set the towers up for it. */

import { game } from "../play/game.ts";
import type { Place } from "../python/api.ts";
import { treeShape } from "./tree.tsx";

export interface Step {
  title: string;
  text: string;
  buttons: Record<string, () => void>;
  /** What the step shows under its text. */
  extra?: "halving" | "methods";
  /** The class is to find the fewest moves, so the step starts a game, and nothing tells them. */
  keepsSecret?: boolean;
}

function goTo(place: Place, shape: typeof treeShape.value = "tree") {
  return () => {
    treeShape.value = shape;
    game.goTo(place);
  };
}

const SHORTCUT = { position: "CCA", goal: "AAC", game: "" };

/** Makes the shortest way's next move, after starting that puzzle if another is on view. */
async function showNextMoveOfShortcut(): Promise<void> {
  const { position, goal } = game.place();
  const isOnView = position === SHORTCUT.position && goal === SHORTCUT.goal;
  if (isOnView && game.status.value?.left !== "0") await game.use("step");
  else await game.goTo(SHORTCUT);
}

export const INTRODUCTION: Step = {
  title: "Look around",
  text: "The three pictures follow the towers, and a click on the tree or the graph moves the towers. The lesson explains them one by one. It begins with a game.",
  buttons: {},
};

export const STEPS: Step[] = [
  {
    title: "Play",
    text: "Move the tower to C, one disk at a time, and never put a disk on a smaller one. What is the fewest moves for 1, 2, 3 and 4 disks? Can you predict it for 6?",
    buttons: {
      "Play with 2 disks": goTo({ disks: "2", game: "" }),
      "3 disks": goTo({ disks: "3", game: "" }),
      "4 disks": goTo({ disks: "4", game: "" }),
    },
    keepsSecret: true,
  },
  {
    title: "Recursion",
    text: "Before the largest disk can move, where must all the others be? Each call is two smaller calls and one move. So if n disks take T(n) moves, T(n) = 2T(n − 1) + 1, which is 2ⁿ − 1.",
    buttons: {
      "Just before disk 4 moves": goTo({ disks: "4", move: "7" }),
      "Watch the calls": goTo({ disks: "4" }),
    },
  },
  {
    title: "Binary",
    text: "Which disk moves when? Step through the moves and follow the binary count. Any move can be found without making those before it: the largest disk moves at the middle, and each half is a puzzle with one disk fewer.",
    buttons: {
      "Count with 5 disks": goTo({ disks: "5", move: "1" }, "ruler"),
      "Move 49 of 6 disks": goTo({ disks: "6", to: "B", move: "49" }),
    },
    extra: "halving",
  },
  {
    title: "Four programs, one answer",
    text: "The shortest solution is unique, so different ideas must agree, move for move.",
    buttons: { "Follow with 3 disks": goTo({ disks: "3", move: "0" }) },
    extra: "methods",
  },
  {
    title: "Every position at once",
    text: "Join the positions that are one move apart, and a fractal appears. A position names each disk's peg, the smallest first. The shortest way from CCA to AAC moves the largest disk twice. Why?",
    buttons: {
      "Watch 3 disks": goTo({ disks: "3" }),
      "Try CCA to AAC": goTo(SHORTCUT),
      "Show the way, move by move": showNextMoveOfShortcut,
    },
  },
  {
    title: "The end of the world",
    text: "In the legend, the world ends when 64 disks have been moved. Read the time left. Then jump to the middle: how did the page get there at once?",
    buttons: {
      "Start 64 disks": goTo({ disks: "64" }),
      "Go to move 2^63": goTo({ disks: "64", move: "2^63" }),
    },
  },
  {
    title: "Homework",
    text: "Write a solver in any language, and have it print its moves. Check reads them as they are printed, and replays them up to the first mistake.",
    buttons: { "Open Check": () => location.assign("#check") },
  },
];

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
  /** Only the steps of the second part have other rules than the classic ones. */
  rules?: string;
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
  text: "The three pictures follow the towers, and a click on the tree or the graph moves the towers. The lesson explains them one by one. It begins with a game, and its second part changes the rules.",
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
    text: "Write a solver in Code, watch it move the towers, and hand in its solver.py. Or use any language, and print the moves. Check marks both, and replays them up to the first mistake.",
    buttons: {
      "Open Code": () => location.assign("#code"),
      "Open Check": () => location.assign("#check"),
    },
  },
  {
    title: "Neighbours only",
    rules: "adjacent",
    text: "Now a disk may go only to a neighbouring peg: between A and B, or between B and C. Move the tower to C. What is the fewest moves for 1, 2 and 3 disks?",
    buttons: {
      "Play with 2 disks": goTo({ rules: "adjacent", disks: "2", game: "" }),
      "1 disk": goTo({ rules: "adjacent", disks: "1", game: "" }),
      "3 disks": goTo({ rules: "adjacent", disks: "3", game: "" }),
    },
    keepsSecret: true,
  },
  {
    title: "Three calls",
    rules: "adjacent",
    text: "The largest disk must now stop at B, and all the others must be out of its way for both of its moves. So each call is three smaller calls and two moves: T(n) = 3T(n − 1) + 2, which is 3ⁿ − 1. In the tree, a bar joins the two moves of one call.",
    buttons: {
      "Just before disk 3 moves": goTo({ rules: "adjacent", disks: "3", move: "8" }),
      "Watch the calls": goTo({ rules: "adjacent", disks: "3" }),
    },
  },
  {
    title: "Base three",
    rules: "adjacent",
    text: "Step through the moves and follow the count, whose digits are now 0, 1 and 2. Which digit goes up when a disk moves? Where is a disk while its digit is 1?",
    buttons: {
      "Count with 3 disks": goTo({ rules: "adjacent", disks: "3", move: "1" }, "ruler"),
      "Move 45 of 4 disks": goTo({ rules: "adjacent", disks: "4", move: "45" }, "ruler"),
    },
  },
  {
    title: "The longest way round",
    rules: "adjacent",
    text: "There are 3ⁿ positions, and the solution takes 3ⁿ − 1 moves without repeating one. So it visits them all. Watch its path fill the graph. Why is there never a choice of move, except to go back?",
    buttons: {
      "Watch 3 disks": goTo({ rules: "adjacent", disks: "3", pace: "500" }),
      "Watch 5 disks": goTo({ rules: "adjacent", disks: "5", pace: "100" }),
      "The whole path": goTo({ rules: "adjacent", disks: "5", move: "242" }),
    },
  },
  {
    title: "One way round",
    rules: "cyclic",
    text: "Under the cyclic rules a disk may go only from A to B, from B to C, or from C to A. Moving a tower one peg on and moving it two pegs on are now different puzzles. Find each of them inside the other's tree of calls. For homework, Check marks lists under these rules, and with four pegs.",
    buttons: {
      "Watch A to B": goTo({ rules: "cyclic", disks: "3", to: "B" }),
      "Watch A to C": goTo({ rules: "cyclic", disks: "3" }),
      "Play with 2 disks": goTo({ rules: "cyclic", disks: "2", game: "" }),
    },
  },
];

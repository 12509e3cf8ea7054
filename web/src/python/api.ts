/** The functions of web/hanoi_web, and what they return. */

/** A count of moves, in decimal. It may be too large for a number, so use BigInt. */
export type Count = string;

/** A peg's letter for each disk, the smallest first. */
export type Position = string;

export interface Picture {
  width: number;
  height: number;
  /** RGB in base64, row by row from the bottom left. */
  pixels: string;
}

/** The functions of hanoi/board/controls.py that the page uses. */
export type Control =
  | "watch"
  | "new_game"
  | "scramble"
  | "choose_rules"
  | "next_rules"
  | "fewer_disks"
  | "more_disks"
  | "pause_or_run"
  | "back"
  | "step"
  | "seek"
  | "slower"
  | "faster"
  | "tap"
  | "lift"
  | "drag"
  | "undo"
  | "hint";

/** What a button does to apply a remedy: set a box, send a serial command, or install. */
export interface Remedy {
  label: string;
  field?: string;
  value?: string;
  command?: string;
  install?: boolean;
  setsTime?: boolean;
}

/** A failure in the page's words. `field` names the box that is at fault, if one is. */
export interface Problem {
  text: string;
  field?: string;
  remedy?: Remedy;
}

export interface Status {
  /** Whether a game is on view, and not a show or a clock. */
  playing: boolean;
  state: string;
  rules: string;
  position: Position;
  /** The peg on which the tower must end, or "" if the goal is some other position. */
  to: string;
  move: Count;
  left: Count;
  minimum: Count;
  /** The peg whose top disk is lifted, or "". */
  held: string;
  moveMs: number;
  timeLeft: string;
  /** In a game: what to do next, or how good the win was. */
  advice: string;
  /** The controls that take no value and can be used now. */
  controls: Control[];
  hasServos: boolean;
  /** What the board needs from a person, such as a look at a stopped arm. */
  attention: Problem | null;
}

export interface Frame {
  picture: Picture;
  status: Status;
}

/** A sentence about the last thing done, and the pegs that it is about. */
export interface Note {
  text: string;
  wrongPeg?: string;
  hint?: { from: string; to: string } | null;
}

/** Where a show or a game stands, as the keys of a link. */
export type Place = Record<string, string>;

export interface PlayerFrame extends Frame {
  pitchHz: number;
  /** Of the show or game that is on view. */
  place: Place;
  /** Whether that has just taken the place of another show or game. */
  isNew: boolean;
  /** If a drag of the slider is what replaced the show, where the show stood before that drag. */
  beforeDrag: Place | null;
  note?: Note;
}

export type Reply = Record<string, string>;

/** A move of the recursive solution, with the call that makes it. */
export interface TreeNode {
  call: string;
  disk: number;
  move: Count;
  /** The move that it hangs from in the picture. */
  parentMove: Count;
  /** Under the cyclic and adjacent rules, one call can make two moves. */
  firstMoveOfCall: Count;
  underWay: boolean;
}

export interface Explanation {
  /** How many moves have been made. */
  move: Count;
  rules: string;
  /** Why those are not the recursive solution's moves, or "" if they are. */
  offRoute: string;
  /** The number of moves in base 2 or 3. The base is 0 if these rules do not count in one. */
  base: number;
  digits: string;
  /** The disk of the latest move, or 0 at the start and off the route. */
  movedDisk: number;
  /** The calls under way, outermost first. The last has just made its move. */
  stack: string[];
  /** For each of those calls, where the latest move lies in it. Only under the classic rules. */
  halving: { puzzle: string; move: Count; finding: string }[];
  /** The lowest levels of the tree around the latest move, in the order of their moves. */
  tree: TreeNode[];
  /** The show that the tree belongs to. */
  treePlace: Place;
  /** The path so far, in positions of the smallest disks alone, and where the others stand. */
  path: Position[];
  larger: Position;
}

export interface Graph {
  places: Record<Position, [x: number, y: number]>;
  edges: [Position, Position][];
}

export interface Methods {
  programs: { name: string; idea: string; source: string; moves: string[] }[];
  /** For each disk from the smallest, the order in which it visits the pegs, like "ACB". */
  circles: string[];
}

export type Options = Record<string, string>;

export type MarkedRow = Record<"file" | "result" | "disks" | "moves" | "line" | "feedback", string>;

export interface ReplayStep {
  position: Position;
  caption: string;
  /** At the mistake: the peg to mark, and the peg whose top disk hangs over it, if one does. */
  wrongPeg?: string;
  liftedFrom?: string;
}

export interface Replay {
  verdict: Problem;
  remarks: string[];
  pegNames: string[];
  goal: Position;
  steps: ReplayStep[];
}

export interface Example {
  name: string;
  about: string;
  text: string;
}

export interface Field {
  /** `section.key` */
  name: string;
  label: string;
  help: string;
  /** Empty for a field that is typed. */
  choices: string[];
  value: string;
  placeholder: string;
  numeric: boolean;
}

/** A document for the builder. One with neither `rows` nor `html` is an SVG picture. */
export interface BuildDocument {
  name: string;
  text: string;
  rows?: string[][];
  html?: string;
  /** To be read before the document. */
  advice?: Problem[];
}

export interface Review {
  /** `used` says that the text sets one of a section's keys. */
  sections: { title: string; used: boolean; fields: Field[] }[];
  problems: Problem[];
  /** Only for a config with no problem. `preview` is the config of a virtual board. */
  result?: { preview: string; documents: BuildDocument[]; warnings: string[] };
}

/** What answers on a port. The firmware has `facts`, and anything else has a `title`. */
export interface Identity {
  facts?: Record<string, string>;
  title?: string;
  problems?: Problem[];
}

export interface Verdict {
  ok: boolean;
  text: string;
  /** Of a failure, with the towers drawn in characters. */
  details?: string;
}

/** What Python may ask of the page while it works on a board. */
export interface PageCallbacks {
  /** One of the choices, or typed text if there are none, or null to stop. */
  ask(question: string, choices: string[]): Promise<string | null>;
  /** Puts this config in Build. */
  config(toml: string): void;
  say(text: string): void;
  /** Returns whether to go on. */
  progress(text: string, fraction: number): boolean;
  confirm(question: string): Promise<boolean>;
  /** Takes files in base64 by name, and returns where they now are. */
  keep(files: Record<string, string>): string;
}

/** A verdict on a program. */
export interface Result {
  tone: "good" | "bad" | "warn";
  text: string;
}

export interface ProgramCall {
  /** The index of the call that made it, or -1. */
  parent: number;
  label: string;
  /** Its first argument that is a whole number, which is usually its number of disks. */
  size: number | null;
}

/** The towers after a program has set them up, made a move, or been refused one. */
export interface Scene {
  /** The index of the step at which this happened. */
  step: number;
  position: Position;
  to: string;
  rules: string;
  pegNames: string[];
  caption: string;
  /** Of a move: its pegs, and the position before it. */
  move?: [source: string, target: string];
  before?: Position;
  /** Of a refused move. */
  wrongPeg?: string;
  liftedFrom?: string;
}

/** All that one run of a program did. */
export interface Timeline {
  /** `call` is an index of `calls`, and `printed` is how many characters had been printed. */
  steps: [line: number, call: number, printed: number][];
  calls: ProgramCall[];
  scenes: Scene[];
  printed: string;
  traceback: string;
  result: Result;
  wrongLine: number | null;
  isEndless: boolean;
  /** The puzzle that it set up, as options for the checker. */
  options: Options;
}

export interface Api {
  "player.start"(look: string, show: Place, game: Place, playing: boolean): PlayerFrame;
  "player.change_look"(look: string): PlayerFrame;
  "player.frame"(frames: number): PlayerFrame;
  "player.go_to"(place: Place): PlayerFrame;
  "player.use"(control: Control, values: string[]): PlayerFrame;

  "virtual.start"(name: string, configJson: string): null;
  "virtual.frame"(name: string, frames: number): Frame;
  "virtual.send"(name: string, command: string): Reply;
  "virtual.disk_colours"(): string[];

  "learn.explain"(): Explanation;
  "learn.graph_of"(disks: number, rules: string): Graph;
  "learn.visit"(position: Position): PlayerFrame;
  "learn.methods"(disks: number): Methods;

  "check.skipped"(paths: string[]): boolean[];
  "check.mark"(
    id: string,
    name: string,
    content: Uint8Array,
    shared: Options,
    own: Options,
  ): MarkedRow;
  "check.mark_alone"(id: string, name: string, content: Uint8Array, options: Options): MarkedRow;
  "check.refuse"(id: string, name: string, reason: string): MarkedRow;
  /** `csv` is in base64. */
  "check.table"(ids: string[]): { summary: string; csv: string };
  "check.replay"(id: string): Replay;

  "code.text_of"(content: Uint8Array): string;
  "code.timeline"(recordingJson: string, rules: string, limitS: number): Timeline;
  "code.sizes"(options: Options): number[];
  "code.verdict"(outputs: Record<string, string>, options: Options): Result;
  "code.mark"(
    id: string,
    name: string,
    outputs: Record<string, string>,
    options: Options,
  ): MarkedRow;

  "build.examples"(): Example[];
  "build.text_of"(name: string, content: Uint8Array): string;
  "build.edit"(toml: string, changes: Record<string, string>): string;
  "build.review"(toml: string): Review;

  "picos.downloads"(): Record<string, string>;
  "board.identify"(): Identity;
  "board.frame"(): Frame;
  "board.use"(
    control: Control,
    values: string[],
    confirmed: boolean,
  ): { note?: Note; endsGame?: boolean };
  "board.send"(command: string): Reply;
  "board.command"(command: string): string;
  "board.set_clock_module"(): null;
  "board.verify"(options: Record<string, string>): Verdict;
  /** With no TOML, the board keeps its config. */
  "board.install"(toml?: string): Verdict;
  "board.read_config"(): string;
  /** With blank TOML, the board's own config is the one that gets the LEDs' wiring. */
  "board.set_up"(toml: string): Verdict;
  "board.back_up"(): { name: string; base64: string };
  "board.restore"(name: string, content: Uint8Array): Verdict;
}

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

export interface Status {
  mode: string;
  state: string;
  position: Position;
  origin: Position;
  to: string;
  move: Count;
  left: Count;
  minimum: Count;
  /** The peg whose top disk is lifted, or "". */
  held: string;
  moveMs: number;
  timeLeft: string;
  servos: string;
  /** What the board needs from a person, such as a look at a stopped arm, or "". */
  attention: string;
}

export interface Frame {
  picture: Picture;
  status: Status;
  events: string[];
}

/** Where a puzzle stands, as the keys of a link. */
export type Place = Record<string, string>;

export type Reply = Record<string, string>;

/** A call of the recursive solution, and the number of the one move that it makes itself. */
export interface Call {
  disks: number;
  source: string;
  target: string;
  move: Count;
}

export interface Insight {
  /** Whether the position is on the way from a full tower to the goal. */
  onRoute: boolean;
  number: Count;
  bits: string;
  /** The calls under way, outermost first. The last has just made its move. */
  stack: Call[];
  /** The lowest levels of the tree around that call, in the order of their moves. */
  tree: Call[];
  /** The show that the tree belongs to. */
  puzzle: Place;
  /** The path so far, in positions of the smallest disks alone, and where the others stand. */
  path: Position[];
  larger: Position;
}

export interface Graph {
  places: Record<Position, [x: number, y: number]>;
  edges: [Position, Position][];
}

export interface Method {
  name: string;
  idea: string;
  source: string;
  moves: string[];
}

export type MarkedRow = Record<"file" | "result" | "disks" | "moves" | "line" | "feedback", string>;

export interface Stop {
  position: Position;
  caption: string;
  refused?: { from: string; to: string };
}

export interface Replay {
  message: string;
  remarks: string[];
  pegNames: string[];
  goal: Position;
  stops: Stop[];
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
export interface Paper {
  name: string;
  text: string;
  rows?: string[][];
  html?: string;
}

export interface Review {
  /** `used` says that the text sets one of a section's keys. */
  sections: { title: string; used: boolean; fields: Field[] }[];
  problems: string[];
  /** Only for a config with no problem. `preview` is the config of a virtual board. */
  result?: { preview: string; documents: Paper[]; warnings: string[] };
}

/** What answers on a port. `facts` are those of the firmware, if that is what answers. */
export interface Greeting {
  facts?: Record<string, string>;
  problem?: string;
}

export interface Verdict {
  ok: boolean;
  text: string;
  /** Of a failure, with the towers drawn in characters. */
  details?: string;
}

/** What Python may ask of the page while it works on a board. */
export interface Helpers {
  say(text: string): void;
  /** Returns whether to go on. */
  progress(text: string, fraction: number): boolean;
  confirm(question: string): Promise<boolean>;
  /** Takes files in base64 by name, and returns where they now are. */
  keep(files: Record<string, string>): string;
}

export interface Api {
  "stage.show_as"(name: string, look: string): null;
  "stage.start"(name: string, configJson: string): null;
  "stage.frame"(name: string, frames: number): Frame & { pitchHz: number; place: Place };
  "stage.send"(name: string, command: string): Reply;
  "stage.go_to"(name: string, place: Place): null;
  "stage.count"(text: string): Count;
  "stage.disk_colours"(): string[];

  "learn.insight"(name: string): Insight;
  "learn.graph_of"(disks: number): Graph;
  "learn.visit"(name: string, position: Position): null;
  "learn.shortest_game"(start: Position, goal: Position): Place;
  "learn.methods"(disks: number): Method[];

  "check.clear"(): null;
  "check.mark"(name: string, content: Uint8Array, options: Record<string, string>): MarkedRow;
  "check.skip"(name: string, reason: string): MarkedRow;
  /** `csv` is in base64. */
  "check.table"(): { summary: string; csv: string };
  "check.replay"(index: number): Replay;

  "build.examples"(): Record<string, string>;
  "build.text_of"(name: string, content: Uint8Array): string;
  "build.edit"(toml: string, changes: Record<string, string>): string;
  "build.review"(toml: string): Review;

  "picos.downloads"(): Record<string, string>;
  "board.greet"(): Greeting;
  "board.frame"(): Frame;
  "board.send"(command: string): Reply;
  "board.command"(command: string): string;
  "board.verify"(options: Record<string, string>): Verdict;
  /** With no TOML, the board keeps its config. */
  "board.install"(toml?: string): Verdict;
  "board.read_config"(): string;
}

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
}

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

export interface Api {
  "stage.config_for"(layout: string): string;
  "stage.start"(name: string, configJson: string): null;
  "stage.frame"(name: string, frames: number): Frame & { pitchHz: number; place: Place };
  "stage.send"(name: string, command: string): Reply;
  "stage.go_to"(name: string, place: Place): null;
  "stage.count"(text: string): Count;
  "stage.disk_colours"(): string[];
}

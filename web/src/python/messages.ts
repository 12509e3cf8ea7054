/** What passes between the page and a worker that runs Python. */

import { bytesOf } from "../base64.ts";
import type { Problem } from "./api.ts";

/** The files that scripts/build_web.py puts in the page, each gzipped and in base64. */
export type PayloadName =
  "worker" | "sandbox" | "loader" | "runtime" | "wasm" | "lock" | "stdlib" | "project" | "wheels";

export type Payloads = Partial<Record<PayloadName, string>>;

export type ToWorker =
  | { kind: "start"; payloads: Payloads }
  | { kind: "call"; id: number; name: string; args: unknown[]; waits: boolean }
  | { kind: "answer"; value: unknown }
  | { kind: "serial"; data: Uint8Array | null };

export type Outcome = { value: unknown } | { problems: Problem[] };

export type FromWorker =
  | { kind: "starting"; fraction: number }
  | { kind: "outcome"; id: number; outcome: Outcome }
  | { kind: "question"; name: string; args: unknown[] }
  | { kind: "serial"; data: Uint8Array };

export function unpack(base64: string | undefined, type = ""): Response {
  const gzipped = new Response(bytesOf(base64 ?? "")).body;
  const body = gzipped?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "content-type": type } });
}

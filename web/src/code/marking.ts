/** Marks a program that was dropped on the Check view. */

import type { MarkedRow, Options } from "../python/api.ts";
import { messageOf, toolsWorker } from "../python/client.ts";
import { LARGEST_PROGRAM_KB } from "./program.ts";
import { prepareSandbox, takeSandbox } from "./sandbox.ts";

export async function sourceOf(content: Uint8Array): Promise<string> {
  if (content.length > LARGEST_PROGRAM_KB * 1000) {
    throw new Error(`This file is over ${LARGEST_PROGRAM_KB} kB, which is too long for a solver.`);
  }
  return toolsWorker.call("code.text_of", content);
}

export async function markProgram(
  id: string,
  name: string,
  content: Uint8Array,
  options: Options,
): Promise<MarkedRow> {
  let source: string;
  try {
    source = await sourceOf(content);
  } catch (error) {
    return toolsWorker.call("check.refuse", id, name, messageOf(error));
  }
  const sandbox = takeSandbox();
  prepareSandbox(); // for the next student's program
  try {
    return await toolsWorker.call(
      "code.mark",
      id,
      name,
      await sandbox.outputs(source, options),
      options,
    );
  } finally {
    sandbox.end();
  }
}

/** The boxes that say which puzzle was set, and how its lists are written. */

import type { Problem, Options as Values } from "../python/api.ts";
import { Options } from "../ui/fields.tsx";

const USUAL: Record<string, [string, string]> = {
  disks: ["Disks", "any"],
  from: ["From", "any"],
  to: ["To", "any"],
};
const RARE: Record<string, [string, string]> = {
  position: ["Position", "like CCA"],
  goal: ["Goal", "like AAC"],
  pegs: ["Pegs", "like L, M, R"],
  pattern: ["Pattern", "{from} to {to}"],
};

interface Props {
  values: Values;
  onChange: (values: Values) => void;
  problems: Problem[];
  /** For one list: the class's options, which hold wherever its own are empty. */
  inherited?: Values;
}

export function MarkingOptions({ inherited, ...props }: Props) {
  const usual = Object.fromEntries(
    Object.entries(USUAL).map(([name, [label, any]]) => [
      name,
      [label, inherited?.[name] || any] as [string, string],
    ]),
  );
  const isUsed = (name: string) =>
    props.values[name] !== undefined || props.problems.some(({ field }) => field === name);
  return (
    <>
      <Options fields={usual} {...props} />
      <details open={!!inherited || Object.keys(RARE).some(isUsed)}>
        <summary class="small">Other positions, or a notation of your own</summary>
        <Options fields={RARE} {...props} />
      </details>
    </>
  );
}

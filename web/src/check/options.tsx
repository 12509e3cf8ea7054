/** The boxes that say which puzzle was set, and how its lists are written. */

import { BOARD_RULES } from "../play/controls.tsx";
import type { Problem, Options as Values } from "../python/api.ts";
import { type OptionBox, Options } from "../ui/fields.tsx";

const RARE: Record<string, OptionBox> = {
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
  const rules: Record<string, string> = { ...BOARD_RULES, "four-pegs": "4 pegs" };
  const { classic, ...otherRules } = rules;
  const usual: Record<string, OptionBox> = {
    disks: ["Disks", inherited?.disks || "any"],
    from: ["From", inherited?.from || "any"],
    to: ["To", inherited?.to || "any"],
    rules: inherited ? ["Rules", "The class's", rules] : ["Rules", `${classic}`, otherRules],
  };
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

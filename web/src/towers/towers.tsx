import type { ComponentChildren } from "preact";
import type { Puppet } from "./puppet.ts";
import { Stage } from "./stage.tsx";

interface Props {
  puppet: Puppet;
  /** Numbered disks in place of the board's LEDs. */
  plain?: boolean;
  playable?: boolean;
  children?: ComponentChildren;
}

/** A board on a stage. */
export function Towers({ puppet, plain, playable, children }: Props) {
  return (
    <Stage
      standing={puppet.status.value}
      picture={plain ? undefined : puppet.picture}
      note={puppet.note.value}
      onTap={playable ? (peg) => puppet.tap(peg) : undefined}
    >
      {children}
    </Stage>
  );
}

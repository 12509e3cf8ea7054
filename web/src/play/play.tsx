import { useEffect, useRef } from "preact/hooks";
import { linkTo } from "../route.ts";
import { useRunning } from "../towers/simulation.ts";
import { Towers } from "../towers/towers.tsx";
import { Button, Choice } from "../ui/controls.tsx";
import { Controls } from "./controls.tsx";
import { changeLook, game, LOOKS, look } from "./game.ts";
import { soundOn } from "./sound.ts";

async function copyLink(): Promise<void> {
  const link = linkTo(game.place());
  try {
    await navigator.clipboard.writeText(link);
    game.showNote({ text: "Copied a link to this move." });
  } catch {
    prompt("A link to this move:", link);
  }
}

/**
 * With `keepsSecret`, nothing tells the fewest moves. The matrix's counter would, so it is not
 * shown.
 */
export function Play({ keepsSecret }: { keepsSecret?: boolean }) {
  useRunning(game);
  useEffect(() => () => game.silence(), []);
  // The LEDs can flag only a peg as the goal.
  const mustBePlain = keepsSecret || !game.status.value?.to;
  const player = useRef<HTMLElement>(null);
  const toggleFullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : player.current?.requestFullscreen();

  return (
    <section class="player" aria-label="The towers" ref={player}>
      <Towers board={game} plain={mustBePlain || look.value === "disks"} playable>
        <div class="stage-bar">
          {mustBePlain ? (
            <span />
          ) : (
            <Choice label="Look" options={LOOKS} value={look.value} onChange={changeLook} />
          )}
          <div class="row">
            <Button
              label={soundOn.value ? "Turn sound off" : "Turn sound on"}
              icon={soundOn.value ? "sound" : "silent"}
              bare
              onClick={() => {
                soundOn.value = !soundOn.value;
              }}
            />
            <Button label="Copy a link to this move" icon="link" bare onClick={copyLink} />
            {document.fullscreenEnabled && (
              <Button label="Full screen" icon="expand" bare onClick={toggleFullScreen} />
            )}
          </div>
        </div>
      </Towers>
      <Controls board={game} keepsSecret={keepsSecret} />
    </section>
  );
}

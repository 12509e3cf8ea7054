import { useRef } from "preact/hooks";
import { linkTo } from "../route.ts";
import { useRunning } from "../towers/simulation.ts";
import { Towers } from "../towers/towers.tsx";
import { Button, Choice } from "../ui/controls.tsx";
import { Deck } from "./deck.tsx";
import { changeLook, game, LOOKS, look } from "./game.ts";
import { soundOn } from "./sound.ts";

async function copyLink(): Promise<void> {
  const link = linkTo(game.place.value);
  try {
    await navigator.clipboard.writeText(link);
    game.remark({ text: "Copied a link to this move." });
  } catch {
    prompt("A link to this move:", link);
  }
}

export function Play() {
  useRunning(game);
  const player = useRef<HTMLElement>(null);
  const toggleFullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : player.current?.requestFullscreen();

  return (
    <section class="player" aria-label="The towers" ref={player}>
      <Towers puppet={game} plain={look.value === "disks"} playable>
        <div class="stage-bar">
          <Choice label="Look" options={LOOKS} value={look.value} onChange={changeLook} />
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
      <Deck puppet={game} />
    </section>
  );
}

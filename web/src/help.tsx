import { useRef } from "preact/hooks";
import { KEY_HELP } from "./play/keys.ts";
import { Button } from "./ui/controls.tsx";

export function Help() {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <Button label="Help" icon="help" bare onClick={() => dialog.current?.showModal()} />
      <dialog ref={dialog} class="card" aria-label="Help">
        <header>
          <h2>The puzzle</h2>
          <Button label="Close" icon="close" bare onClick={() => dialog.current?.close()} />
        </header>
        <p>
          Move the tower to the ringed peg, one disk at a time, and never put a disk on a smaller
          one. Tap a tower to lift its top disk, and another to drop it, or drag the disk.
        </p>
        <p>
          Two variants add a rule. In the cyclic one a disk may go only from A to B, B to C, or C to
          A. In the adjacent one it may go only to a neighbouring peg.
        </p>
        <h2>Keys</h2>
        <dl class="keys">
          {KEY_HELP.map(([keys, meaning]) => (
            <div key={keys}>
              <dt>
                {keys.split(" ").map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
        <h2>This page</h2>
        <p>
          The towers are drawn by the firmware of a Raspberry Pi Pico, which runs here in your
          browser. Nothing leaves your computer, and a saved copy of the page works with no network.
          Whatever you replace can be brought back from Earlier work, the clock at the top of the
          page.
        </p>
        <details>
          <summary>Licences</summary>
          <pre>{document.getElementById("licences")?.textContent}</pre>
        </details>
      </dialog>
    </>
  );
}

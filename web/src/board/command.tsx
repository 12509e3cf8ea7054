import { useSignal } from "@preact/signals";
import { messageOf, serialWorker } from "../python/client.ts";
import { Button } from "../ui/controls.tsx";
import { whenFree } from "./connection.ts";

/** Any of the board's serial commands, typed. */
export function CommandBox() {
  const reply = useSignal("");

  async function send(input: HTMLInputElement | null): Promise<void> {
    const command = input?.value.trim() || "help";
    reply.value = await whenFree(() => serialWorker.call("board.command", command)).catch(
      messageOf,
    );
    input?.select();
  }

  return (
    <>
      <div class="command">
        <input
          id="command"
          aria-label="Command"
          placeholder="A command, like help"
          autocomplete="off"
          spellcheck={false}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && send(currentTarget)}
        />
        <Button label="Send" onClick={() => send(document.querySelector("input#command"))} />
      </div>
      {reply.value && <pre role="status">{reply.value}</pre>}
    </>
  );
}

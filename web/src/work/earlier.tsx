/** The ways back to work that has been set aside: the undo offer, and the list of earlier work. */

import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { capitalised } from "../format.ts";
import { view } from "../route.ts";
import { remove, storageFailed } from "../storage.ts";
import { Button, Notice } from "../ui/controls.tsx";
import { allWork, undoOffer, type Work } from "./work.ts";

const OFFER_MS = 10_000;

export function UndoOffer() {
  const offer = undoOffer.value;
  useEffect(() => {
    const timer = setTimeout(() => {
      undoOffer.value = undefined;
    }, OFFER_MS);
    return () => clearTimeout(timer);
  }, [offer]);
  return (
    <div class="undo-offer" aria-live="polite">
      {offer?.views.includes(view.value) && (
        <p>
          {capitalised(offer.text)}
          <button type="button" onClick={offer.undo}>
            Bring back
          </button>
        </p>
      )}
    </div>
  );
}

export function StorageWarning() {
  if (!storageFailed.value) return null;
  return (
    <Notice kind="warn">
      This browser's storage is full or switched off, so your work may last only until you close or
      reload this tab. Save it as a file, or copy a link to it.
    </Notice>
  );
}

function Entries<Value>({ work, close }: { work: Work<Value>; close(): void }) {
  const entries = useSignal(work.earlier());
  const { plural, views, describe } = work.kind;
  if (!entries.value.length) return null;

  function bringBack(value: Value): void {
    close();
    work.bringBack(value);
    if (!views.includes(view.value)) location.assign(`#${views[0]}`);
  }

  function forget(key: string, description: string): void {
    if (!confirm(`Delete this for good?\n${description}`)) return;
    remove(key);
    entries.value = work.earlier();
  }

  return (
    <section aria-label={capitalised(plural)}>
      <h3>{capitalised(plural)}</h3>
      {entries.value.map(({ key, value, savedMs }) => (
        <div class="earlier-entry" key={key}>
          <button type="button" onClick={() => bringBack(value)}>
            {describe(value)}
            <span class="muted small">
              {new Date(savedMs).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
            </span>
          </button>
          <Button label="Delete" icon="close" bare onClick={() => forget(key, describe(value))} />
        </div>
      ))}
    </section>
  );
}

export function EarlierWork() {
  const dialog = useRef<HTMLDialogElement>(null);
  const isOpen = useSignal(false);
  const close = () => dialog.current?.close();
  const isHere = (work: Work<unknown>) => Number(work.kind.views.includes(view.value));
  const hereFirst = [...allWork].sort((one, other) => isHere(other) - isHere(one));

  function open(): void {
    isOpen.value = true;
    dialog.current?.showModal();
  }

  return (
    <>
      <Button label="Earlier work" icon="history" bare onClick={open} />
      <dialog
        ref={dialog}
        class="card"
        aria-label="Earlier work"
        onClose={() => {
          isOpen.value = false;
        }}
      >
        <header>
          <h2>Earlier work</h2>
          <Button label="Close" icon="close" bare onClick={close} />
        </header>
        <p class="muted small">
          Whatever you replace, and the work of your other tabs, is kept here in this browser: the
          latest 50 of each kind. Choose one to bring it back.
        </p>
        {isOpen.value &&
          hereFirst.map((work) => <Entries key={work.kind.noun} work={work} close={close} />)}
      </dialog>
    </>
  );
}

addEventListener("beforeunload", (event) => {
  const hasWork = allWork.some((work) => work.kind.describe(work.current.peek()));
  if (storageFailed.peek() && hasWork) event.preventDefault();
});

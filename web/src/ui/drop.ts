import { useEffect } from "preact/hooks";
import { droppedFiles, type Skipped } from "../files.ts";

/**
 * Takes files that are dropped anywhere on the page. During the drag, the body has the class
 * "dropping".
 */
export function useDrop(use: (files: File[]) => void, skipped?: Skipped): void {
  useEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", event.type === "dragover");
      if (event.type === "drop") droppedFiles(event.dataTransfer, skipped).then(use);
    }
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, onDrag, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [use, skipped]);
}

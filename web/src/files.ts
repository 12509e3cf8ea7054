/** Files in and out of the page. */

export function save(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Opens the browser's file chooser. */
export function chooseFiles(
  options: { multiple?: boolean; accept?: string },
  use: (files: File[]) => void,
) {
  const input = Object.assign(document.createElement("input"), options, { type: "file" });
  input.onchange = () => use([...(input.files ?? [])]);
  input.click();
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    // Each student's folder may hold a file of the same name, so the name is the whole path.
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (!batch.length) return files;
    for (const child of batch) files.push(...(await filesIn(child)));
  }
}

/** The files that were dropped, with those inside any folder. */
export async function droppedFiles(transfer: DataTransfer): Promise<File[]> {
  const found = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

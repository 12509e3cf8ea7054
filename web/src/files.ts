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
  options: { multiple?: boolean; accept?: string; webkitdirectory?: boolean },
  use: (files: File[]) => void,
) {
  const input = Object.assign(document.createElement("input"), options, { type: "file" });
  input.onchange = () =>
    use([...(input.files ?? [])].map((file) => withPath(file, file.webkitRelativePath)));
  input.click();
}

/** Each student's folder may hold a file of the same name, so the name becomes the whole path. */
function withPath(file: File, path: string): File {
  return path ? new File([file], path, { lastModified: file.lastModified }) : file;
}

/** Says for each path whether to leave that file or folder out. */
export type Skipped = (paths: string[]) => Promise<boolean[]>;

async function filesIn(entry: FileSystemEntry, skipped?: Skipped): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    return [withPath(file, entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (!batch.length) return files;
    const skips = await skipped?.(batch.map((child) => child.fullPath.slice(1)));
    for (const child of batch.filter((_, index) => !skips?.[index])) {
      files.push(...(await filesIn(child, skipped)));
    }
  }
}

/** The files that were dropped, with those inside any folder. */
export async function droppedFiles(transfer: DataTransfer, skipped?: Skipped): Promise<File[]> {
  const found = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry, skipped) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

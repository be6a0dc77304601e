import { attempt } from "./notice";
import type { Bytes } from "./protocol";

// Every edit sends all the files to the worker.
const maxFiles: number = 500;
const maxMegabytes: number = 16;

const unreadFolders: string[] = [".git", "node_modules", ".venv", ".terraform"];

type Named = [name: string, file: File];

function checkLimits(files: Named[]): void {
  if (files.length > maxFiles || files.reduce((sum: number, [, file]: Named): number => sum + file.size, 0) > maxMegabytes << 20) {
    throw new Error(`Nothing was added: the page takes up to ${maxFiles} files and ${maxMegabytes} MB at a time. The command line takes more.`);
  }
}

function read(files: Named[]): Promise<Bytes[]> {
  checkLimits(files);
  return Promise.all(files.map(async ([name, file]: Named): Promise<Bytes> => ({ name, data: new Uint8Array(await file.arrayBuffer()) })));
}

async function collect(entry: FileSystemEntry, name: string, files: Named[]): Promise<void> {
  if (entry.isFile) {
    files.push([name, await new Promise<File>((resolve, reject): void => (entry as FileSystemFileEntry).file(resolve, reject))]);
    return checkLimits(files);
  }
  if (unreadFolders.includes(entry.name)) return;
  const reader: FileSystemDirectoryReader = (entry as FileSystemDirectoryEntry).createReader();
  const nextBatch = (): Promise<FileSystemEntry[]> => new Promise((resolve, reject): void => reader.readEntries(resolve, reject));
  for (let batch: FileSystemEntry[]; (batch = await nextBatch()).length > 0; ) {
    for (const child of batch) await collect(child, name ? `${name}/${child.name}` : child.name, files);
  }
}

async function readDrop(transfer: DataTransfer): Promise<Bytes[]> {
  const entries: FileSystemEntry[] = [...transfer.items].flatMap((item: DataTransferItem) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry: FileSystemEntry): boolean => entry.isDirectory)) return read([...transfer.files].map((file: File): Named => [file.name, file]));
  const files: Named[] = [];
  // A lone folder is the root, so that its settings apply.
  for (const entry of entries) await collect(entry, entries.length === 1 ? "" : entry.name, files);
  if (files.length === 0) throw new Error("That folder holds no file.");
  return read(files.sort(([a]: Named, [b]: Named): number => a.localeCompare(b)));
}

/** Takes files and folders that are dropped anywhere on the page. */
export function onDrop(take: (files: Bytes[]) => Promise<void>): void {
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
  const highlight = (on: boolean): void => void document.body.classList.toggle("dropping", on);
  document.addEventListener("dragover", (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(true);
  });
  document.addEventListener("dragleave", (event: DragEvent): void => highlight(event.relatedTarget !== null && hasFiles(event)));
  document.addEventListener("drop", (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(false);
    attempt(async (): Promise<void> => take(await readDrop(event.dataTransfer!)));
  });
}

/** Takes the files that are chosen in a file input. */
export function onChoose(input: HTMLInputElement, take: (files: Bytes[]) => Promise<void>): void {
  input.onchange = (): void => {
    const files: Named[] = [...input.files!].map((file: File): Named => [file.name, file]);
    input.value = "";
    if (files.length > 0) attempt(async (): Promise<void> => take(await read(files)));
  };
}

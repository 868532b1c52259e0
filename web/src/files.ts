// Files in and out: by drop, by picker and by download.
import { NOT_READ, openFiles, type Files } from './open-files.js';
import type { Viewer } from './viewer.js';

const MOST_FILES = 5000;

async function collect(entry: FileSystemEntry, files: Files): Promise<void> {
  if (files.size > MOST_FILES) throw new Error(`That folder holds more than the limit of ${MOST_FILES} files.`);
  if (NOT_READ.test(entry.name) || entry.name === 'node_modules') return;
  if (entry.isFile)
    return void files.set(
      entry.fullPath.slice(1),
      await new Promise((...settle) => (entry as FileSystemFileEntry).file(...settle)),
    );
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (
    let batch;
    (batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle))).length > 0;
  ) {
    for (const child of batch) await collect(child, files);
  }
}

async function droppedFiles({ items }: DataTransfer): Promise<Files> {
  // The items can be read only while the event is being handled.
  const dropped = Array.from(items, (item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const files: Files = new Map();
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) await collect(entry, files);
    else if (file) files.set(file.name, file);
  }
  return files;
}

export function acceptDrops(viewer: Viewer): void {
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    viewer.attempt(async () => openFiles(viewer, await droppedFiles(event.dataTransfer!)));
  });
}

export function pickFiles(viewer: Viewer): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  const picked = () => new Map(Array.from(input.files!, (file) => [file.name, file]));
  input.addEventListener('change', () => viewer.attempt(() => openFiles(viewer, picked())));
  input.click();
}

export function download(name: string, content: string | Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

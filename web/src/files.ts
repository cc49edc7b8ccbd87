// Files that come from the visitor, and go to them.
import { html } from '../../src/export/page/dom.js';

const MAX_MEBIBYTES = 64;
const MAX_FILES = 1000;
/** By then a download has begun. */
const KEEP_MS = 60_000;

export async function bytesOf(file: File) {
  if (file.size > MAX_MEBIBYTES << 20) throw new Error(`this page reads files of up to ${MAX_MEBIBYTES} MiB; use the command-line programs for larger ones`);
  return new Uint8Array(await file.arrayBuffer());
}

export function download(name: string, contents: string | Uint8Array) {
  const href = URL.createObjectURL(new Blob([contents as BlobPart], { type: 'application/octet-stream' }));
  html('a', { download: name, href }).click();
  setTimeout(URL.revokeObjectURL, KEEP_MS, href);
}

/** Files in a folder are named by their paths, and the hidden ones are left out. */
function named(found: [path: string, file: File][]) {
  if (found.length > MAX_FILES) throw new Error(`This page takes up to ${MAX_FILES} files at a time; use generator grade for more.`);
  return found.filter(([path]) => !path.includes('/.')).sort(([a], [b]) => a.localeCompare(b)).map(([path, file]) => new File([file], path));
}

export function onChosen(opener: HTMLElement, picker: HTMLElement, receive: (files: File[]) => unknown) {
  const input = picker as HTMLInputElement;
  opener.onclick = () => input.click();
  input.onchange = async () => {
    const files = [...input.files ?? []];
    // Or the same file could not be chosen again once it is mended.
    input.value = '';
    if (files.length) receive(named(files.map(file => [file.webkitRelativePath || file.name, file])));
  };
}

async function filesIn(entries: FileSystemEntry[]) {
  const found: [string, File][] = [];
  for (const entry of entries) {
    if (found.length > MAX_FILES) break;
    if (entry.isFile) {
      found.push([entry.fullPath.slice(1), await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject))]);
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const batch = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let inner = await batch(); inner.length; inner = await batch()) entries.push(...inner.filter(({ name }) => !name.startsWith('.')));
  }
  return found;
}

export function onDropped(receive: (files: File[]) => unknown) {
  const { classList } = document.body;
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes('Files');
  document.ondragover = event => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    classList.add('dragging');
  };
  document.ondragleave = () => classList.remove('dragging');
  document.ondrop = async event => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    classList.remove('dragging');
    const entries = [...event.dataTransfer.items].flatMap(item => item.webkitGetAsEntry() ?? []);
    const files = [...event.dataTransfer.files];
    receive(entries.some(entry => entry.isDirectory) ? named(await filesIn(entries)) : files);
  };
}

/** Files on their way in and out of the page. */

import * as v from "valibot";
import { Fault } from "../engine/fault";
import type { DataFile } from "../worker/protocol";

/** The libraries' own limit for one position, board or deck. */
const MAX_POSITION_BYTES = 4 << 20;

/** A position's bytes, for a module to decode as the binary would. */
export async function bytesOf(file: Blob): Promise<number[]> {
  if (file.size > MAX_POSITION_BYTES) throw new Fault("larger than the limit of 4 MB");
  return [...new Uint8Array(await file.arrayBuffer())];
}

/** Checks that a file has the shape that the page edits. */
export function shaped<Shape>(shape: v.GenericSchema<unknown, Shape>, content: unknown): Shape {
  const result = v.safeParse(shape, content);
  if (result.success) return result.output;
  throw new Fault(result.issues[0].message, v.getDotPath(result.issues[0]) ?? "");
}

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadJson(name: string, content: unknown): void {
  download(name, `${JSON.stringify(content, undefined, 2)}\n`);
}

export function chosenFiles(files: Iterable<File>): DataFile[] {
  return [...files].map((file) => ({ path: file.webkitRelativePath || file.name, content: file }));
}

/** The files of a drop, with all that its folders hold. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<DataFile[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return chosenFiles(files);
  return (await Promise.all(entries.map(filesIn))).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<DataFile[]> {
  if (entry.isFile) {
    const file = entry as FileSystemFileEntry;
    const content = await new Promise<File>((resolve, reject) => file.file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), content }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: DataFile[][] = [];
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (some.length === 0) return files.flat();
    files.push(...(await Promise.all(some.map(filesIn))));
  }
}

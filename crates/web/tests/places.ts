import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";

export const workspace = resolve(import.meta.dirname, "../../..");

/** What `cargo xtask web --out` wrote. */
export const site = join(workspace, "target/web/site");

export function example(crate: string, file: string): string {
  return join(workspace, "fixtures", crate, "examples", file);
}

export function binary(crate: string): string {
  return join(workspace, "target/release", crate);
}

export function chromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM ?? paths.find(existsSync);
  if (!found) throw new Error("Chromium is not on PATH; install it, or set CHROMIUM");
  return found;
}

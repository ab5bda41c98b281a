import { randomUUID } from "node:crypto";
import { chmodSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { look, realPath } from "./paths.js";

const PREFIX = "catalyst-sandbox-";
/** A Unix socket's whole path must fit in about a hundred bytes. */
const LONGEST_PARENT = 50;
/** What programs keep in a home folder for themselves, and nobody misses. */
const CACHES = /^(\.(cache|config|local|npm|yarn|pnpm.*|bun|cargo|rustup|gradle|m2|pyenv|node.*|python.*)|go|Library)$/;

/** The folders that exist for one attempt alone, so that nothing passes through them from an agent to a gate. */
export class Scratch {
  readonly folder: string;
  readonly temporary: string;
  /** Stands in for the home folder. */
  readonly home: string;
  readonly sockets: string;
  /** The names in `home` that are only there to have something mounted on them. */
  readonly mountPoints = new Set<string>();
  #made = false;

  constructor(parent: string) {
    const real = realPath(parent);
    const usable = real.length <= LONGEST_PARENT && look(real)?.isDirectory();
    this.folder = join(usable ? real : realPath("/tmp"), PREFIX + randomUUID().slice(-12));
    this.temporary = join(this.folder, "tmp");
    this.home = join(this.folder, "home");
    this.sockets = join(this.folder, "net");
  }

  make(): void {
    if (this.#made) return;
    for (const folder of [this.folder, this.temporary, this.home]) mkdirSync(folder, { mode: 0o700 });
    this.#made = true;
  }

  writtenToHome(): string[] {
    const names = this.#made ? readdirSync(this.home) : [];
    return names.filter((name) => !this.mountPoints.has(name) && !CACHES.test(name));
  }

  remove(): void {
    if (this.#made) removeScratch(this.folder);
  }
}

export function removeScratch(folder: string): void {
  if (!basename(folder).startsWith(PREFIX)) return;
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    // Go's module cache, for one, has folders that their owner may not write.
    openUp(folder);
    rmSync(folder, { recursive: true, force: true });
  }
}

function openUp(folder: string): void {
  chmodSync(folder, 0o700);
  for (const entry of readdirSync(folder, { withFileTypes: true }))
    if (entry.isDirectory()) openUp(join(folder, entry.name));
}

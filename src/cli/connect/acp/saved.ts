import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

interface Saved {
  /** The agent's own id for the conversation. */
  sessionId: string;
  /** The part of the agent's running total, in dollars, that Rouse has been told. */
  reportedCost: number;
}

/** A conversation's file, by which it survives a restart. */
export class SavedSession {
  readonly #path: string;

  constructor(name: string) {
    this.#path = join(homedir(), ".rouse", "acp", createHash("sha256").update(name).digest("hex"));
  }

  read(): Saved | undefined {
    return existsSync(this.#path) ? JSON.parse(readFileSync(this.#path, "utf8")) : undefined;
  }

  write(saved: Saved): void {
    mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 });
    writeFileSync(`${this.#path}.new`, JSON.stringify(saved), { flush: true });
    renameSync(`${this.#path}.new`, this.#path);
  }
}

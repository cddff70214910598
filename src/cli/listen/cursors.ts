import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { jsonIn } from "../../lib/client.ts";

/** How far a Slack conversation has been heard. */
export interface Cursor {
  /** A message's `ts`. */
  since: string;
  /** The kind of event that the app gets there. Unset until the first. */
  hears?: "message" | "app_mention";
}

/** The cursors, by channel and conversation. They are in a file, so that a stop is caught up on like a sleep. */
export class Cursors {
  #all: Record<string, Record<string, Cursor>>;

  constructor(private readonly file: string) {
    this.#all = Object(existsSync(file) ? jsonIn(readFileSync(file, "utf8")) : {});
  }

  of(channel: string): Record<string, Cursor> {
    return this.#all[channel] ?? {};
  }

  set(channel: string, chat: string, cursor: Cursor): void {
    this.#save({ ...this.#all, [channel]: { ...this.of(channel), [chat]: cursor } });
  }

  remove(channel: string, chat: string): void {
    const { [chat]: _removed, ...kept } = this.of(channel);
    this.#save({ ...this.#all, [channel]: kept });
  }

  keepOnly(channels: string[]): void {
    const kept = Object.entries(this.#all).filter(([channel]) => channels.includes(channel));
    if (kept.length < Object.keys(this.#all).length) this.#save(Object.fromEntries(kept));
  }

  #save(all: Record<string, Record<string, Cursor>>): void {
    this.#all = all;
    try {
      writeFileSync(`${this.file}.new`, JSON.stringify(all), { mode: 0o600 });
      renameSync(`${this.file}.new`, this.file);
    } catch {
      // An old cursor only makes Rouse fetch messages that it already knows.
    }
  }
}

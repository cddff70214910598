import { Backup, insertRow, type Part, rowAfter } from "../../durable/backup.ts";
import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import { Store } from "../../platform/store.ts";
import type { ObjectHost } from "../../platform/types.ts";
import type { App } from "../../types/app.ts";
import type { DumpPage } from "../../types/backup.ts";
import type { MemoryObject, Note, Notes } from "../../types/note.ts";
import type { Editor } from "../../types/trust.ts";
import { requireRightToChange } from "../trust.ts";

const MIGRATIONS = [["CREATE TABLE notes (seq INTEGER PRIMARY KEY, note TEXT NOT NULL)"]];

const MAX_CHARACTERS = 20_000;
/** Each takes room in the prompt besides its text. */
const MAX_NOTES = 500;

/** The notes of all agents and sessions. They never expire. */
export class Memory implements MemoryObject {
  readonly #store: Store;
  readonly #backup: Backup;

  constructor(host: ObjectHost, { config }: App) {
    this.#store = new Store(host.sql, MIGRATIONS);
    const note: Part<{ note: string }> = {
      next: (after) => rowAfter(this.#store, "notes", ["seq"], after),
      // By its id, since an export can have stars in its text.
      take: ({ note }) => {
        if (this.#store.first("SELECT 1 FROM notes WHERE note ->> 'id' = ? ->> 'id'", note)) return false;
        insertRow(this.#store, "notes", { note });
        return true;
      },
    };
    this.#backup = new Backup(config, this.#store, { note });
  }

  list(): Notes {
    const rows = this.#store.all<{ note: string }>("SELECT note FROM notes ORDER BY seq");
    const notes = rows.map(({ note }): Note => JSON.parse(note));
    return { notes, characters: notes.reduce((sum, { text }) => sum + text.length, 0), limit: MAX_CHARACTERS };
  }

  save(fields: Omit<Note, "id" | "savedAt">): Note {
    const { notes, characters } = this.list();
    const copies = notes.filter(({ text }) => text === fields.text);
    const known = copies.find(({ isFenced }) => !isFenced) ?? copies[0];
    if (known) return known.isFenced && !fields.isFenced ? this.#replace({ ...known, ...fields }) : known;
    if (notes.length >= MAX_NOTES) throw full(`it holds ${MAX_NOTES} notes`);
    const room = MAX_CHARACTERS - characters;
    if (fields.text.length > room) throw full(`this note has ${fields.text.length} characters, and ${room} are free`);

    const note = { id: crypto.randomUUID().slice(0, 8), ...fields, savedAt: iso(Date.now()) };
    this.#store.run("INSERT INTO notes (note) VALUES (?)", JSON.stringify(note));
    return note;
  }

  dump(cursor?: string): DumpPage {
    return this.#backup.dump(cursor);
  }

  restore(records: string): Promise<number> {
    return this.#backup.restore(records);
  }

  /** It becomes the owner's, so the trigger that saved it can no longer remove it. */
  trust(id: string): Note {
    return this.#replace({ ...this.#find(id), trigger: "owner", isOwners: true, isFenced: false });
  }

  remove(id: string, by?: Editor): Note {
    const note = this.#find(id);
    if (by) requireRightToChange(by, note.trigger, "note");
    this.#store.run("DELETE FROM notes WHERE note ->> 'id' = ?", id);
    return note;
  }

  #find(id: string): Note {
    const note = this.list().notes.find((note) => note.id === id);
    if (!note) throw new RouseError("no_note", `there is no note "${clip(id, 40)}"`, { status: 404 });
    return note;
  }

  #replace(note: Note): Note {
    this.#store.run("UPDATE notes SET note = ? WHERE note ->> 'id' = ?", JSON.stringify(note), note.id);
    return note;
  }
}

const full = (reason: string): RouseError =>
  new RouseError("memory_full", `the memory is full: ${reason}. Forget a note, or tell your owner`, { status: 409 });

import type { Portable } from "./backup.ts";

export interface Note {
  id: string;
  text: string;
  savedAt: string;
  /** Of the turn that saved it. */
  sessionId: string;
  trigger: string;
  /** The owner's words started that turn. */
  isOwners: boolean;
  /** That turn had read outside text. */
  isFenced: boolean;
}

export interface Notes {
  /** Oldest first. */
  notes: Note[];
  characters: number;
  limit: number;
}

export interface MemoryObject extends Portable {
  list(): Notes;
  /** Gives the note that is there already, if one has this text. */
  save(note: Omit<Note, "id" | "savedAt">): Note;
  forget(id: string, by: { isOwner: boolean }): Note;
}

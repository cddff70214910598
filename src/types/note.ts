import type { Portable } from "./backup.ts";
import type { Editor } from "./trust.ts";

export interface Note {
  id: string;
  text: string;
  savedAt: string;
  /** The session of the turn that saved the note. */
  sessionId: string;
  /** That turn's trigger, or "owner" once the owner has marked the note as trusted. */
  trigger: string;
  /** The owner's words started that turn, or the owner has marked the note as trusted. */
  isOwners: boolean;
  /** It is shown to models as outside text. */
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
  /** Returns the existing note if one has this text. A trusted note replaces its fenced copy. */
  save(note: Omit<Note, "id" | "savedAt">): Note;
  trust(id: string): Note;
  /** Without `by`, it is the owner who removes it. */
  remove(id: string, by?: Editor): Note;
}

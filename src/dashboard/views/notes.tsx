import type { VNode } from "preact";
import type { Note, Notes as NoteList } from "../../types/note.ts";
import { callApi } from "../api.ts";
import { ActionButton } from "../components/action-button.tsx";
import { Empty, Loaded, When } from "../components/basics.tsx";
import { Dialog } from "../components/dialog.tsx";
import { useResource } from "../hooks.ts";

export function Notes(): VNode {
  const list = useResource<NoteList>("/memory");
  return (
    <Dialog title="Notes">
      <Loaded from={list}>
        {({ notes, characters, limit }) => (
          <>
            {notes.map((note) => (
              <Entry key={note.id} note={note} />
            ))}
            <Empty>
              {notes.length === 0
                ? "No notes yet. An agent with the skill memory keeps them."
                : `${characters} of ${limit} characters are in use.`}
            </Empty>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

const Entry = ({ note: { id, text, trigger, savedAt, isFenced } }: { note: Note }): VNode => (
  <section class="receipt request" aria-label={`Note ${id}`}>
    <p class="prose">{text}</p>
    <div class="actions">
      <span class="small">
        {trigger} · <When time={savedAt} />
        {isFenced && " · fenced: its turn had read outside text"}
      </span>
      {isFenced && (
        <ActionButton
          label="Trust"
          ask="Trust this note? Agents will follow it as your own words."
          work={() => callApi("POST", `/memory/${id}/trust`)}
        />
      )}
      <ActionButton label="Forget" ask="Delete this note?" work={() => callApi("DELETE", `/memory/${id}`)} />
    </div>
  </section>
);

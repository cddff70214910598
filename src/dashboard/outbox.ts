import { useEffect, useState } from "preact/hooks";
import { RouseError } from "../lib/errors.ts";
import { callApi, messagesPath } from "./api.ts";

const KEY = "rouse-outbox";

/** A message that Rouse has not confirmed. It keeps its id when it is sent again, so that it runs once. */
export interface Unsent {
  id: string;
  session: string;
  text: string;
}

export interface Outbox {
  unsent: Unsent[];
  isSending: boolean;
  error?: RouseError;
  add(session: string, text: string): void;
  remove(id: string): void;
  /** Sends what is left, in order, and stops at a failure. */
  send(): Promise<void>;
}

/** `randomUUID` is missing on a page without HTTPS, such as one on the home network. */
const newId = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

const stored = (): Unsent[] => JSON.parse(sessionStorage.getItem(KEY) ?? "[]");

// Sending goes on when the owner leaves the chat, so its state is not a component's.
let isSending = false;
let error: RouseError | undefined;
let onChange: ((isSent: boolean) => void) | undefined;

function save(unsent: Unsent[], isSent = false): void {
  if (unsent.length > 0) sessionStorage.setItem(KEY, JSON.stringify(unsent));
  else sessionStorage.removeItem(KEY);
  error = undefined;
  onChange?.(isSent);
}

const without = (id: string): Unsent[] => stored().filter((each) => each.id !== id);

async function send(): Promise<void> {
  if (isSending) return;
  [isSending, error] = [true, undefined];
  onChange?.(false);
  try {
    for (let [next] = stored(); next; [next] = stored()) {
      await callApi("POST", messagesPath(next.session), { id: next.id, text: next.text });
      save(without(next.id), true);
    }
  } catch (thrown) {
    error = RouseError.from(thrown);
  }
  isSending = false;
  onChange?.(false);
}

function add(session: string, text: string): void {
  save([...stored(), { id: newId(), session, text }]);
  void send();
}

/** The owner's messages on their way to Rouse. They last as long as the tab. */
export function useOutbox(onSent: () => void): Outbox {
  const [, setChanges] = useState(0);
  useEffect(() => {
    onChange = (isSent) => {
      setChanges((count) => count + 1);
      if (isSent) onSent();
    };
    return () => {
      onChange = undefined;
    };
  }, []);
  return { unsent: stored(), isSending, error, add, remove: (id) => save(without(id)), send };
}

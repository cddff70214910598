import type { EntryOf, List } from "./entries.ts";
import * as field from "./fields.ts";

const schema = field.object({ id: field.fixedSessionId, ...field.destination });

export type SessionEntry = EntryOf<typeof schema>;

export const sessionList: List<SessionEntry> = {
  key: "sessions",
  about: "The agent and the channels of a session.",
  schema,
};

import { DAY } from "../lib/time.ts";
import { Store } from "../platform/store.ts";
import type { ObjectHost } from "../platform/types.ts";
import type { SessionContext } from "./context.ts";
import { sessionMigrations } from "./store/migrations.ts";
import { conversationIn, startConversation } from "./turn/conversation.ts";

export const prune = ({ app, inbox }: SessionContext): void => inbox.prune(Date.now() - app.config.retentionDays * DAY);

/** Deletes an empty session's storage. Keeps the conversation id, by which an agent with its own history knows it. */
export async function erase(host: ObjectHost, { app, store }: SessionContext): Promise<void> {
  const conversation = conversationIn(store);
  await host.erase();
  if (conversation) startConversation(new Store(host.sql, sessionMigrations(app.config)), conversation);
}

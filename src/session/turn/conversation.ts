import { type AgentSetup, builtInRelay } from "../../agents/index.ts";
import type { Store } from "../../platform/store.ts";
import type { SessionContext } from "../context.ts";

// A conversation is a session's turns between two resets. A turn's history stays within its own.

export const conversationIn = (store: Store): string | undefined => store.get("conversation");

export const startConversation = (store: Store, id: string = crypto.randomUUID().slice(0, 8)): void =>
  store.set("conversation", id);

/** The agent for `/new`. Running the reset as a turn keeps it in order with other messages. */
export const resetter = ({ app, store }: SessionContext): AgentSetup => ({
  ...builtInRelay(app),
  agent: {
    async run(): Promise<string> {
      startConversation(store);
      return "This is a new conversation.";
    },
  },
});

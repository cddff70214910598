/** A post, as the owner's answers refer to it. */
export interface PostRef {
  channel: string;
  chat: string;
  anchor: string;
}

/** A message's id that stays unique in its chat after a change of bot. */
export const ofBot = (bot: string | undefined, id: string): string => (bot ? `${bot}:${id}` : id);

export interface Author {
  session: string;
  /** Unset for an agent that only passes text on, and so could not answer. */
  agent?: string;
}

/** A reply that went to a chat. `reply` is its start. */
export interface RecentPost {
  sessionId: string;
  messageId: string;
  trigger: string;
  reply: string;
}

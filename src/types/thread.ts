/** A post, as the owner's answers refer to it. */
export interface PostRef {
  channel: string;
  chat: string;
  anchor: string;
}

export interface Author {
  session: string;
  /** Unset for an agent that only passes text on, and so could not answer. */
  agent?: string;
}

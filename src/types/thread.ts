/** A post, by the name that the owner's answers give it. */
export interface PostRef {
  channel: string;
  chat: string;
  anchor: string;
}

/** Who wrote a post. */
export interface Author {
  session: string;
  /** Unset for an agent that only passes text on, and so could not answer. */
  agent?: string;
}

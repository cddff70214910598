import { holdsAll } from "../lib/search.ts";
import { SECOND } from "../lib/time.ts";
import { withTimeout } from "../lib/timeout.ts";
import type { App } from "../types/app.ts";
import type { MessageSummary } from "../types/message.ts";
import type { Held } from "../types/objects.ts";

const ASK_TIMEOUT = 5 * SECOND;

export interface Unfinished {
  messages: MessageSummary[];
  /** False if there may be others. */
  isAll: boolean;
}

/**
 * These sessions' unfinished messages that hold all the words. The bus knows only each one's newest, so up to
 * `maxAsked` of those that have more are asked, for `limit` each.
 */
export async function unfinishedIn(
  app: App,
  held: Held[],
  { words = [], limit, maxAsked }: { words?: string[]; limit: number; maxAsked: number },
): Promise<Unfinished> {
  const hasMore = ({ unfinished, newest }: Held): boolean => unfinished > newest.length;
  const toAsk = held.filter(hasMore).slice(0, maxAsked);
  const of = async (holder: Held): Promise<Unfinished> => {
    const known = { messages: holder.newest.filter((each) => holdsAll(words, each)), isAll: !hasMore(holder) };
    if (!toAsk.includes(holder)) return known;
    return withTimeout(ASK_TIMEOUT, () =>
      app.object("session", holder.session).search(words, { status: "unfinished", limit }),
    )
      .then(({ messages, nextCursor }) => ({ messages, isAll: !nextCursor }))
      .catch(() => known);
  };
  const found = await Promise.all(held.map(of));
  return { messages: found.flatMap(({ messages }) => messages), isAll: found.every(({ isAll }) => isAll) };
}

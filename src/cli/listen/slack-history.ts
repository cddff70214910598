import { askSlack } from "../../channels/slack/api.ts";
import type { SlackEntry } from "../../channels/slack/schema.ts";
import { RouseError } from "../../lib/errors.ts";
import { SECOND } from "../../lib/time.ts";
import type { Cursor } from "./cursors.ts";
import { backOff, within } from "./receiver.ts";

interface Message {
  ts: string;
  text?: string;
  latest_reply?: string;
}

interface Page {
  messages: Message[];
  response_metadata?: { next_cursor?: string };
}

const TIMEOUT = 30 * SECOND;
const TRIES = 5;
const PAGE_SIZE = "200";

/** A conversation's messages after the cursor, oldest first, with those in its threads. */
export async function missedIn(
  entry: SlackEntry,
  chat: string,
  { since, hears }: Cursor,
  signal: AbortSignal,
): Promise<Message[]> {
  const isNew = (ts?: string): boolean => Number(ts) > Number(since);

  async function ask<Result>(method: string, params: Record<string, string>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await within(TIMEOUT, signal, (either) => askSlack(entry, entry.token ?? "", method, params, either));
      } catch (thrown) {
        const error = RouseError.from(thrown);
        if (attempt === TRIES || error.details.kind === "setup") throw error;
        await backOff(attempt, signal, error);
      }
    }
  }

  async function list(method: string, params: Record<string, string>): Promise<Message[]> {
    const all: Message[] = [];
    let cursor: string | undefined;
    do {
      const page: Page = await ask(method, { ...params, channel: chat, limit: PAGE_SIZE, ...(cursor && { cursor }) });
      all.push(...page.messages);
      cursor = page.response_metadata?.next_cursor;
    } while (cursor && isNew(all.at(-1)?.ts));
    return all;
  }

  // Not only the new posts, since an old one can have new replies.
  const posts = await list("conversations.history", {});
  const replies: Message[] = [];
  for (const { ts } of posts.filter(({ latest_reply }) => isNew(latest_reply)))
    replies.push(...(await list("conversations.replies", { ts, oldest: since })));
  const missed = [...posts, ...replies].filter(({ ts }) => isNew(ts)).sort((a, b) => Number(a.ts) - Number(b.ts));
  if (hears !== "app_mention" || missed.length === 0) return missed;
  const { user_id: bot } = await ask<{ user_id: string }>("auth.test", {});
  return missed.filter(({ text }) => text?.includes(`<@${bot}>`));
}

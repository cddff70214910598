import type { IRequest } from "itty-router";
import type { App } from "../types/app.ts";
import type { MessageEnded } from "../types/event.ts";
import type { MessagePage, MessageView, Status } from "../types/message.ts";
import { cursorOf, limitOf, queryOf, statusOf, wholeNumber } from "./paging.ts";

const ENDINGS: Status[] = ["done", "silent", "skipped", "dead"];
const SESSIONS_PER_PAGE = 50;

/** Messages across sessions. With no status, the first page starts with the unfinished ones of the active sessions. */
export async function listAllMessages(request: IRequest, app: App): Promise<MessagePage> {
  const status = statusOf(request);
  const limit = limitOf(request);
  if (status && !ENDINGS.includes(status)) return unfinishedBySession(app, status, limit, queryOf(request, "cursor"));
  const cursor = cursorOf(request);
  const unfinished = status || cursor !== undefined ? [] : await newestUnfinished(app, limit);
  const { messages, nextCursor } = await finished(app, status ? [status] : ENDINGS, limit - unfinished.length, cursor);
  // One that ended between the two looks is shown as it is now.
  const isStale = ({ id, chatId }: MessageView): boolean =>
    messages.some((other) => other.id === id && other.chatId === chatId);
  return { messages: [...unfinished.filter((message) => !isStale(message)), ...messages], nextCursor };
}

/** At most half a page, so that a backlog does not hide what has ended. */
async function newestUnfinished(app: App, pageSize: number): Promise<MessageView[]> {
  const limit = Math.floor(pageSize / 2);
  if (limit === 0) return [];
  const sessions = await app.object("bus").activeSessions();
  const pages = await Promise.all(
    sessions.map((id) => app.object("session", id).list({ status: "unfinished", limit })),
  );
  return pages
    .flatMap(({ messages }) => messages)
    .sort((a, b) => b.timestamp.localeCompare(a.timestamp))
    .slice(0, limit);
}

/** The bus knows the order in which messages ended, and their sessions know the rest. */
async function finished(app: App, statuses: Status[], limit: number, cursor?: number): Promise<MessagePage> {
  const names = statuses.map((status) => `message:${status}`);
  const { events, nextCursor } = await app.object("bus").events({ names, cursor, limit });
  const endings = events.map(({ data, timestamp }) => ({ ...(data as unknown as MessageEnded), timestamp }));
  const found = await Promise.all(
    [...new Set(endings.map(({ sessionId }) => sessionId))].map((session) => {
      const ids = endings.filter(({ sessionId }) => sessionId === session).map(({ messageId }) => messageId);
      return app.object("session", session).find([...new Set(ids)]);
    }),
  );
  const views = found.flat();
  // A retried message has ended more than once, and only its last ending counts.
  const messages = endings.flatMap(({ sessionId, messageId, timestamp }) =>
    views.filter(
      ({ id, chatId, status, endedAt }) =>
        id === messageId &&
        chatId === sessionId &&
        statuses.includes(status) &&
        endedAt !== null &&
        endedAt <= timestamp,
    ),
  );
  return { messages: [...new Set(messages)], nextCursor };
}

/** Session by session. The cursor is a place in a session, then the id of the session before that one. */
async function unfinishedBySession(app: App, status: Status, limit: number, cursor = ":"): Promise<MessagePage> {
  const [place, ...rest] = cursor.split(":");
  let within = wholeNumber("cursor", place || undefined);
  let previous = rest.join(":");
  const sessions = await app.object("bus").sessionsHolding("unfinished", previous, SESSIONS_PER_PAGE);
  const messages: MessageView[] = [];
  for (const id of sessions) {
    if (messages.length === limit) return { messages, nextCursor: `:${previous}` };
    const page = await app.object("session", id).list({ status, cursor: within, limit: limit - messages.length });
    messages.push(...page.messages);
    if (page.nextCursor) return { messages, nextCursor: `${page.nextCursor}:${previous}` };
    within = undefined;
    previous = id;
  }
  return { messages, nextCursor: sessions.length === SESSIONS_PER_PAGE ? `:${previous}` : null };
}

import type { IRequest } from "itty-router";
import { searchWords } from "../lib/search.ts";
import type { App } from "../types/app.ts";
import type { MessagePage, MessageSummary, MessageView, Status } from "../types/message.ts";
import { STATUSES } from "../types/message.ts";
import { badRequest, limitOf, queryOf, statusOf } from "./paging.ts";
import { findSummaries } from "./summaries.ts";

const MAX_WORDS = 20;

/**
 * Messages across sessions. With `brief=true` they come as the bus knows them. Otherwise their sessions are asked, which
 * also know of the last moment's changes.
 */
export async function listAllMessages(request: IRequest, app: App): Promise<MessagePage<MessageSummary>> {
  const status = statusOf(request);
  const words = searchWords(queryOf(request, "q") ?? "");
  if (words.length > MAX_WORDS) throw badRequest(`a search has at most ${MAX_WORDS} words`);
  const query = { status, words, limit: limitOf(request), cursor: queryOf(request, "cursor") };
  if (queryOf(request, "brief") === "true") return findSummaries(app, query, { isFresh: false });
  const { messages, nextCursor } = await findSummaries(app, query, { isFresh: true });
  return { messages: await viewsOf(app, messages, status ? [status] : [...STATUSES]), nextCursor };
}

/** One that has changed meanwhile is shown as it is now, if that is still among the `statuses`. */
async function viewsOf(app: App, summaries: MessageSummary[], statuses: Status[]): Promise<MessageView[]> {
  const found = await Promise.all(
    [...new Set(summaries.map(({ chatId }) => chatId))].map((session) => {
      const ids = summaries.filter(({ chatId }) => chatId === session).map(({ id }) => id);
      return app.object("session", session).find([...new Set(ids)]);
    }),
  );
  const views = found.flat().filter(({ status }) => statuses.includes(status));
  return [
    ...new Set(summaries.flatMap(({ id, chatId }) => views.filter((view) => view.id === id && view.chatId === chatId))),
  ];
}

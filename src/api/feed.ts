import type { IRequest } from "itty-router";
import type { App } from "../types/app.ts";
import type { MessagePage, MessageSummary, MessageView, Status } from "../types/message.ts";
import { ENDED, STATUSES } from "../types/message.ts";
import { limitOf, queryOf, statusOf, wordsOf } from "./paging.ts";

/**
 * Messages across sessions. With `brief=true` they come as the index has them. Otherwise each comes whole from its
 * session.
 */
export async function listAllMessages(request: IRequest, app: App): Promise<MessagePage<MessageSummary>> {
  const status = statusOf(request);
  const words = wordsOf(request);
  const [limit, cursor, isBrief] = [limitOf(request), queryOf(request, "cursor"), queryOf(request, "brief") === "true"];
  const bus = app.object("bus");
  if (!isBrief) await bus.catchUp();
  // A plain list has its unfinished messages on the first page, and goes on with those that have ended.
  const isPlain = !status && words.length === 0;
  const statuses = status ? [status] : [...STATUSES];
  const page =
    isPlain && !cursor
      ? await bus.newestMessages(limit)
      : await bus.findMessages({ statuses: isPlain ? ENDED : statuses, words, limit, cursor });
  return isBrief ? page : { ...page, messages: await viewsOf(app, page.messages, statuses) };
}

/** A message that changed meanwhile is shown in its current state, if that is still among `statuses`. */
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

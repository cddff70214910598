import { holdsAll } from "../lib/search.ts";
import type { App } from "../types/app.ts";
import type { MessagePage, MessageSummary, Status } from "../types/message.ts";
import { isUnfinished, STATUSES } from "../types/message.ts";
import type { Held } from "../types/objects.ts";
import { wholeNumber } from "./paging.ts";

interface Query {
  status?: Status;
  words: string[];
  limit: number;
  cursor?: string;
}

/** `isFresh` also asks the sessions that were active last, whose latest change may not have reached the bus. */
interface How {
  isFresh: boolean;
}

type Page = MessagePage<MessageSummary>;

const ENDED = STATUSES.filter((status) => !isUnfinished(status));
const SESSIONS_PER_PAGE = 200;
const ASKED_PER_PAGE = 50;
/** A cursor among the unfinished: a place in a session, then the id of the session before that one. */
const AMONG_UNFINISHED = /^(\d*):(.*)$/s;

export async function findSummaries(app: App, query: Query, how: How): Promise<Page> {
  const { status, words, limit, cursor } = query;
  if (status && isUnfinished(status)) return unfinished(app, query, how);
  if (status || (cursor && !AMONG_UNFINISHED.test(cursor))) return ended(app, query);
  if (words.length === 0) return newestOfAll(app, limit, how);
  // A search goes through all that is unfinished, and then through what has ended.
  const first = await unfinished(app, query, how);
  if (first.nextCursor) return first;
  const rest = await ended(app, { words, limit: Math.max(limit - first.messages.length, 1) });
  return { ...rest, messages: merged(first.messages, rest.messages) };
}

async function ended(app: App, { status, words, limit, cursor }: Query): Promise<Page> {
  const query = { statuses: status ? [status] : ENDED, words, limit, cursor: wholeNumber("cursor", cursor) };
  return (await app.object("bus").messages(query, { after: "", limit: 0 })).ended;
}

/** The unfinished take at most half of the page, so that a backlog does not hide what has ended. */
async function newestOfAll(app: App, limit: number, { isFresh }: How): Promise<Page> {
  const bus = app.object("bus");
  const half = Math.floor(limit / 2);
  const newest = (messages: MessageSummary[]): MessageSummary[] =>
    messages.sort((a, b) => b.timestamp.localeCompare(a.timestamp)).slice(0, half);
  if (isFresh) {
    const sessions = half > 0 ? await bus.activeSessions() : [];
    const pages = await Promise.all(
      sessions.map((id) => app.object("session", id).search([], { status: "unfinished", limit: half })),
    );
    const first = newest(pages.flatMap(({ messages }) => messages));
    const rest = await ended(app, { words: [], limit: limit - first.length });
    return { ...rest, messages: merged(first, rest.messages) };
  }
  // One call must do, so a brief page is longer by its unfinished messages.
  const { ended: rest, held } = await bus.messages(
    { statuses: ENDED, words: [], limit },
    { after: "", limit: SESSIONS_PER_PAGE },
  );
  return { ...rest, messages: merged(newest(held.flatMap(({ newest }) => newest)), rest.messages) };
}

/** One that ended between the two looks is shown as ended. */
const merged = (unfinished: MessageSummary[], ended: MessageSummary[]): MessageSummary[] => [
  ...unfinished.filter((one) => !ended.some(({ id, chatId }) => id === one.id && chatId === one.chatId)),
  ...ended,
];

/** Session by session. A session is asked only if the bus does not know all of its unfinished messages. */
async function unfinished(app: App, { status, words, limit, cursor = ":" }: Query, how: How): Promise<Page> {
  const [, place, after = ""] = AMONG_UNFINISHED.exec(cursor) ?? [undefined, cursor];
  let [within, previous, asked] = [wholeNumber("cursor", place || undefined), after, 0];
  const sessions = await heldAfter(app, after, how);
  const messages: MessageSummary[] = [];
  const stopAt = (place = ""): Page => ({ messages, nextCursor: `${place}:${previous}` });

  for (const { session, unfinished, newest } of sessions) {
    const known = newest
      .filter((message) => message.status === (status ?? message.status))
      .filter((message) => holdsAll(words, message));
    const isKnown = within === undefined && unfinished === newest.length;
    if (messages.length === limit) return stopAt();
    if (isKnown && messages.length + known.length <= limit) messages.push(...known);
    else if (isKnown && messages.length > 0) return stopAt();
    else {
      do {
        if (++asked > ASKED_PER_PAGE || messages.length === limit) return stopAt(within?.toString());
        const query = { status: status ?? ("unfinished" as const), cursor: within, limit: limit - messages.length };
        const page = await app.object("session", session).search(words, query);
        messages.push(...page.messages);
        within = wholeNumber("cursor", page.nextCursor ?? undefined);
      } while (within !== undefined);
    }
    previous = session;
  }
  return sessions.length === SESSIONS_PER_PAGE ? stopAt() : { messages, nextCursor: null };
}

async function heldAfter(app: App, after: string, { isFresh }: How): Promise<Held[]> {
  const bus = app.object("bus");
  if (!isFresh)
    return (await bus.messages({ statuses: [], words: [], limit: 0 }, { after, limit: SESSIONS_PER_PAGE })).held;
  const sessions = await bus.sessionsHolding("unfinished", after, SESSIONS_PER_PAGE);
  return sessions.map((session) => ({ session, unfinished: Infinity, newest: [] }));
}

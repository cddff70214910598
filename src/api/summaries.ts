import { holdsAll } from "../lib/search.ts";
import type { App } from "../types/app.ts";
import { KNOWN_IN_STATE } from "../types/event.ts";
import type { MessagePage, MessageSummary, Status } from "../types/message.ts";
import { isUnfinished, STATUSES } from "../types/message.ts";
import type { Held, HeldQuery } from "../types/objects.ts";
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
const SESSIONS_PER_PAGE = 100;
/** The dashboard reads a brief list at each refresh. Two sessions that have to be asked fill its page. */
const ASKED_PER_PAGE = { briefList: 2, other: 50 };
const BEFORE_ALL_ENDED = "9".repeat(15);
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
  if (first.messages.length === limit) return { ...first, nextCursor: BEFORE_ALL_ENDED };
  const rest = await ended(app, { words, limit: limit - first.messages.length });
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
  const { ended: rest, held } = await bus.messages({ statuses: ENDED, words: [], limit }, { limit: half });
  return { ...rest, messages: merged(newest(held.flatMap(({ newest }) => newest)), rest.messages) };
}

/** One that ended between the two looks is shown as ended. */
const merged = (unfinished: MessageSummary[], ended: MessageSummary[]): MessageSummary[] => [
  ...unfinished.filter((one) => !ended.some(({ id, chatId }) => id === one.id && chatId === one.chatId)),
  ...ended,
];

/** Whether the bus knows all that a session has in this state, or in any that is unfinished. */
function knowsAll({ unfinished, newest }: Held, status?: Status): boolean {
  if (unfinished === newest.length) return true;
  const inState = newest.filter((message) => message.status === status).length;
  return status !== undefined && inState > 0 && inState < KNOWN_IN_STATE;
}

/** Session by session. A session is asked only if the bus does not know enough of it. */
async function unfinished(app: App, query: Query, how: How): Promise<Page> {
  const { status, words, limit, cursor = ":" } = query;
  const [, place, after = ""] = AMONG_UNFINISHED.exec(cursor) ?? [undefined, cursor];
  let [within, previous] = [wholeNumber("cursor", place || undefined), after];
  const isBriefList = !how.isFresh && words.length === 0;
  let mayAsk = isBriefList ? ASKED_PER_PAGE.briefList : ASKED_PER_PAGE.other;
  // In a brief list each session has a match.
  const sessionLimit = isBriefList ? Math.min(limit + 1, SESSIONS_PER_PAGE) : SESSIONS_PER_PAGE;
  const sessions = await heldAfter(app, { after, status, limit: sessionLimit }, how);
  const messages: MessageSummary[] = [];
  const stopAt = (place = ""): Page => ({ messages, nextCursor: `${place}:${previous}` });

  for (const held of sessions) {
    const known = held.newest
      .filter((message) => message.status === (status ?? message.status))
      .filter((message) => holdsAll(words, message));
    const isKnown = within === undefined && knowsAll(held, status);
    if (messages.length === limit) return stopAt();
    if (isKnown && messages.length + known.length <= limit) messages.push(...known);
    else if (isKnown && messages.length > 0) return stopAt();
    else {
      do {
        if (mayAsk-- === 0 || messages.length === limit) return stopAt(within?.toString());
        const asked = { status: status ?? ("unfinished" as const), cursor: within, limit: limit - messages.length };
        const page = await app.object("session", held.session).search(words, asked);
        messages.push(...page.messages);
        within = wholeNumber("cursor", page.nextCursor ?? undefined);
      } while (within !== undefined);
    }
    previous = held.session;
  }
  return sessions.length === sessionLimit ? stopAt() : { messages, nextCursor: null };
}

async function heldAfter(app: App, query: HeldQuery & { after: string }, { isFresh }: How): Promise<Held[]> {
  const bus = app.object("bus");
  if (!isFresh) return (await bus.messages({ statuses: [], words: [], limit: 0 }, query)).held;
  const sessions = await bus.sessionsHolding("unfinished", query.after, query.limit);
  return sessions.map((session) => ({ session, unfinished: Infinity, newest: [] }));
}

import type { IRequest } from "itty-router";
import * as z from "zod";
import * as field from "../config/fields.ts";
import { validate } from "../config/issues.ts";
import { readJson } from "../lib/body.ts";
import { groupBy } from "../lib/groups.ts";
import { SECOND } from "../lib/time.ts";
import type { App } from "../types/app.ts";
import type { MessageRef } from "../types/arrivals.ts";
import { mistakeIn } from "../types/destination.ts";
import type { Choice, MessageAction, MessageView, Status } from "../types/message.ts";
import { ACTION_TAKES } from "../types/message.ts";
import type { Range } from "../types/objects.ts";
import { MAX_SESSION_ID, sessionOf } from "./messages.ts";
import { badRequest } from "./paging.ts";

const MAX_BODY = 1024 * 1024;
/** The Free plan allows a request 1,000 calls to objects. */
const MAX_CALLS = 960;
const SESSIONS_AT_ONCE = 20;
/** One page of a list. */
const MAX_NAMED = 200;
/** A host that is busy with the retries so far is slow, and the client would time out. */
const MAX_TIME = 15 * SECOND;

/** The agent and the channels that a retry names. */
function choiceIn(body: unknown, app: App): Choice | undefined {
  const choice = validate(z.object(field.destination), body);
  const mistake = mistakeIn(app.config, choice);
  if (mistake) throw badRequest(mistake);
  return Object.keys(choice).length > 0 ? choice : undefined;
}

export const actOnOne =
  (action: MessageAction) =>
  async (request: IRequest, app: App): Promise<MessageView> => {
    const choice = action === "retry" ? choiceIn(await readJson(request, MAX_BODY, {}), app) : undefined;
    return sessionOf(request, app).act(action, request.params.id ?? "", choice);
  };

/** Leaves alone each of the messages that is no longer in this state. */
async function actOnNamed(
  app: App,
  action: MessageAction,
  status: Status,
  named: MessageRef[],
  choice?: Choice,
): Promise<number> {
  const counts = await Promise.all(
    [...groupBy(named, ({ sessionId }) => sessionId)].map(([session, messages]) => {
      const ids = new Set(messages.map(({ messageId }) => messageId));
      return app.object("session", session).actOnEach(action, status, [...ids], choice);
    }),
  );
  return counts.reduce((sum, count) => sum + count, 0);
}

/** Retries or skips the messages in one state: those named, one session's, or all. `nextCursor` is set if more are left. */
export const actOnMany =
  (action: MessageAction) =>
  async (request: IRequest, app: App): Promise<{ count: number; nextCursor?: string }> => {
    const sessionId = z.string().min(1).max(MAX_SESSION_ID);
    const shape = z.object({
      session: sessionId.optional(),
      messages: z
        .array(z.object({ sessionId, messageId: z.string() }))
        .max(MAX_NAMED)
        .optional(),
      status: z.enum(ACTION_TAKES[action]),
      dryRun: z.boolean().optional(),
      cursor: z.string().startsWith(">").default(">"),
    });
    const body = await readJson(request, MAX_BODY);
    const { session, messages, status, dryRun, cursor } = validate(shape, body);
    const choice = action === "retry" ? choiceIn(body, app) : undefined;
    if (messages && (session || dryRun)) throw badRequest("messages cannot be combined with session or dryRun");
    if (messages) return { count: await actOnNamed(app, action, status, messages, choice) };
    let reached = cursor.slice(1);
    const sessions = session ? [session] : await app.object("bus").sessionsIn(status, reached, MAX_CALLS);

    let [count, calls] = [0, 0];
    const actOnAllIn = async (id: string, range?: Range): Promise<void> => {
      if (++calls > MAX_CALLS) return;
      const target = app.object("session", id);
      const batch: { count: number; next?: Range } = dryRun
        ? { count: await target.count(status) }
        : await target.actOnAll(action, { status, range }, choice);
      count += batch.count;
      if (batch.next) await actOnAllIn(id, batch.next);
    };
    const deadline = Date.now() + MAX_TIME;
    for (let start = 0; start < sessions.length && calls <= MAX_CALLS; start += SESSIONS_AT_ONCE) {
      if (Date.now() > deadline) return { count, nextCursor: `>${reached}` };
      const group = sessions.slice(start, start + SESSIONS_AT_ONCE);
      await Promise.all(group.map((id) => actOnAllIn(id)));
      if (calls <= MAX_CALLS) reached = group.at(-1) ?? reached;
    }
    return calls < MAX_CALLS ? { count } : { count, nextCursor: `>${reached}` };
  };

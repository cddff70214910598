import type { IRequest } from "itty-router";
import * as z from "zod";
import { validate } from "../config/issues.ts";
import { readJson } from "../lib/body.ts";
import { iso } from "../lib/time.ts";
import type { Remote } from "../platform/remote.ts";
import { dispatchInbound } from "../session/dispatch.ts";
import type { App } from "../types/app.ts";
import type { MessagePage } from "../types/message.ts";
import { ACTION_TAKES, type MessageAction, type MessageView } from "../types/message.ts";
import type { Range, SessionObject } from "../types/objects.ts";
import type { SessionPage } from "../types/status.ts";
import { badRequest, cursorOf, limitOf, queryOf, statusOf } from "./paging.ts";

const MAX_BODY = 1024 * 1024;
const MAX_SESSION_ID = 256;

function sessionIdOf({ params: { session = "" } }: IRequest): string {
  if (session.length > MAX_SESSION_ID) throw badRequest(`a session id is at most ${MAX_SESSION_ID} characters`);
  return session;
}

const sessionOf = (request: IRequest, app: App): Remote<SessionObject> => app.object("session", sessionIdOf(request));

export const listSessions = (request: IRequest, app: App): Promise<SessionPage> =>
  app.object("bus").sessions(queryOf(request, "cursor") ?? "", limitOf(request));

export const listSessionMessages = (request: IRequest, app: App): Promise<MessagePage> =>
  sessionOf(request, app).list({ status: statusOf(request), cursor: cursorOf(request), limit: limitOf(request) });

export const showMessage = (request: IRequest, app: App): Promise<MessageView> =>
  sessionOf(request, app).show(request.params.id ?? "");

export const actOnOne =
  (action: MessageAction) =>
  (request: IRequest, app: App): Promise<MessageView> =>
    sessionOf(request, app).act(action, request.params.id ?? "");

/** The owner's words. The reply is kept on the message, which is where they came from. */
export async function sendMessage(request: IRequest, app: App): Promise<object> {
  const shape = z.object({ text: z.string().regex(/\S/, "is empty"), id: z.string().min(1).max(200).optional() });
  const raw = validate(shape, await readJson(request, MAX_BODY));
  const id = `api:${raw.id ?? crypto.randomUUID()}`;
  const chatId = sessionIdOf(request);
  const message = { id, channel: "api", peerId: "owner", chatId, text: raw.text, timestamp: iso(Date.now()), raw };
  const status = await dispatchInbound(app, message, { trigger: "owner", replyTo: [] });
  return { status, id, sessionId: chatId };
}

/** Retries or skips every message in one state: in one session, or in all. */
export const actOnMany =
  (action: MessageAction) =>
  async (request: IRequest, app: App): Promise<{ count: number }> => {
    const shape = z.object({
      session: z.string().min(1).max(MAX_SESSION_ID).optional(),
      status: z.enum(ACTION_TAKES[action]),
    });
    const { session, status } = validate(shape, await readJson(request, MAX_BODY));
    let count = 0;
    for await (const id of session ? [session] : allSessions(app)) {
      let range: Range | undefined;
      do {
        const batch = await app.object("session", id).actOnAll(action, status, range);
        count += batch.count;
        range = batch.next;
      } while (range);
    }
    return { count };
  };

async function* allSessions(app: App): AsyncGenerator<string> {
  for (let cursor: string | null = ""; cursor !== null; ) {
    const page: SessionPage = await app.object("bus").sessions(cursor, 200);
    yield* page.sessions.map(({ id }) => id);
    cursor = page.nextCursor;
  }
}

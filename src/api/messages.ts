import type { IRequest } from "itty-router";
import * as z from "zod";
import { validate } from "../config/issues.ts";
import { readJson } from "../lib/body.ts";
import { RouseError } from "../lib/errors.ts";
import { clip } from "../lib/text.ts";
import { iso } from "../lib/time.ts";
import type { Remote } from "../platform/remote.ts";
import type { App } from "../types/app.ts";
import type { MessagePage, MessageView } from "../types/message.ts";
import type { SessionObject } from "../types/objects.ts";
import type { SessionPage } from "../types/status.ts";
import { dispatchOwnersWords } from "./chat/words.ts";
import { badRequest, cursorOf, limitOf, queryOf, statusOf } from "./paging.ts";

const MAX_BODY = 1024 * 1024;
export const MAX_SESSION_ID = 256;
/** Half of the calls to objects that the Free plan allows a request, since each may be repeated. */
const MAX_CALLS = 480;

function sessionIdOf({ params: { session = "" } }: IRequest): string {
  if (session.length > MAX_SESSION_ID) throw badRequest(`a session id is at most ${MAX_SESSION_ID} characters`);
  return session;
}

export const sessionOf = (request: IRequest, app: App): Remote<SessionObject> =>
  app.object("session", sessionIdOf(request));

export const listSessions = (request: IRequest, app: App): Promise<SessionPage> =>
  queryOf(request, "order") === "latest"
    ? app.object("bus").latestSessions(limitOf(request))
    : app.object("bus").sessions(queryOf(request, "cursor") ?? "", limitOf(request));

export async function resetSession(request: IRequest, app: App): Promise<object> {
  await sessionOf(request, app).reset();
  return { status: "reset", sessionId: sessionIdOf(request) };
}

export const listSessionMessages = (request: IRequest, app: App): Promise<MessagePage> =>
  sessionOf(request, app).list({
    status: statusOf(request),
    cursor: cursorOf(request),
    limit: limitOf(request),
    withMarkup: queryOf(request, "markup") === "true",
  });

export const showMessage = (request: IRequest, app: App): Promise<MessageView> =>
  sessionOf(request, app).show(request.params.id ?? "");

/** Finds a message in any session. */
export async function findMessage(request: IRequest, app: App): Promise<MessageView> {
  const { id = "" } = request.params;
  for (const session of await app.object("bus").sessionsWith(id, MAX_CALLS)) {
    try {
      return await app.object("session", session).show(id);
    } catch (error) {
      if (RouseError.from(error).code !== "not_found") throw error;
    }
  }
  throw new RouseError("no_message", `there is no message ${clip(id, 300)}`, {
    status: 404,
    fix: "see `rouse messages list`, or name its session with --session",
  });
}

/** Sends a message from the owner. The reply is stored on the message, where the caller reads it. */
export async function sendMessage(request: IRequest, app: App): Promise<object> {
  const shape = z.object({ text: z.string().regex(/\S/, "is empty"), id: z.string().min(1).max(200).optional() });
  const raw = validate(shape, await readJson(request, MAX_BODY));
  const id = `api:${raw.id ?? crypto.randomUUID()}`;
  const chatId = sessionIdOf(request);
  const message = { id, channel: "api", peerId: "owner", chatId, text: raw.text, timestamp: iso(Date.now()), raw };
  const status = await dispatchOwnersWords(app, message, { trigger: "owner", replyTo: [] });
  return { status, id, sessionId: chatId };
}

import type { MessageView } from "../../src/types/message.ts";
import type { Rouse } from "./rouse.ts";
import { listen } from "./server.ts";

/** What a `webhook` channel posts, unless its entry has a `body`. */
type Post = Record<"id" | "sessionId" | "text", string>;
type Refusal = Response | false | 0 | undefined;

interface Receiver {
  posts: Post[];
  texts: string[];
  /** Its entry for the config's `channels`. */
  channel: { id: string; type: "webhook"; url: string };
}

/** The far end of a `webhook` channel. `answer` may return a Response to refuse a post, which then is not in `texts`. */
export async function receiver(
  id = "out",
  answer: (post: Post) => Refusal | Promise<Refusal> = () => undefined,
): Promise<Receiver> {
  const posts: Post[] = [];
  const texts: string[] = [];
  const server = await listen(async (request) => {
    const post: Post = await request.json();
    posts.push(post);
    const refusal = await answer(post);
    if (!refusal) texts.push(post.text);
    return refusal || new Response("ok");
  });
  return { posts, texts, channel: { id, type: "webhook", url: server.url } };
}

export const status = (code: number, headers?: HeadersInit) =>
  new Response(`status ${code}`, { status: code, headers });

/** A promise that the test settles. */
export function gate<Value = void>() {
  let open: (value: Value) => void = () => {};
  const opened = new Promise<Value>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

/** A `bearer` webhook whose text is the payload's `text`. */
export const hook = (id = "in", more: object = {}) => ({
  id,
  provider: "bearer",
  secret: "hook-secret",
  messageTemplate: "{payload.text}",
  ...more,
});

interface DeliverOptions {
  /** The webhook's id. */
  to?: string;
  /** The idempotency key, which is the text by default. */
  id?: string | number;
  /** The rest goes into the payload. */
  [field: string]: unknown;
}

export async function deliver(rouse: Rouse, text: string, { to = "in", id = text, ...payload }: DeliverOptions = {}) {
  const response = await rouse.fetch(`/webhook/${to}`, {
    method: "POST",
    headers: { authorization: "Bearer hook-secret", "content-type": "application/json", "idempotency-key": String(id) },
    body: JSON.stringify({ text, ...payload }),
  });
  return { code: response.status, ...(await response.json()) };
}

export async function deliverAll(rouse: Rouse, texts: string[]) {
  for (let start = 0; start < texts.length; start += 20) {
    await Promise.all(texts.slice(start, start + 20).map((text) => deliver(rouse, text)));
  }
}

export const numbered = (count: number, prefix = "m") =>
  Array.from({ length: count }, (_, index) => `${prefix}${index}`);

export const pathOf = ({ chatId, id }: Pick<MessageView, "chatId" | "id">) =>
  `/api/sessions/${encodeURIComponent(chatId)}/messages/${encodeURIComponent(id)}`;

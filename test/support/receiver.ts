import { listen } from "./server.ts";

/** The far end of a `webhook` channel. `answer` may return a Response to refuse a post, which then is not in `texts`. */
export async function receiver(id = "out", answer = (_post) => undefined) {
  const posts = [];
  const texts = [];
  const server = await listen(async (request) => {
    const post = await request.json();
    posts.push(post);
    const refusal = await answer(post);
    if (!refusal) texts.push(post.text);
    return refusal || new Response("ok");
  });
  return { posts, texts, channel: { id, type: "webhook", url: server.url } };
}

export const status = (code, headers) => new Response(`status ${code}`, { status: code, headers });

/** A promise that the test settles. */
export function gate() {
  let open = () => {};
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

/** A `bearer` webhook whose text is the payload's `text`. */
export const hook = (id = "in", more = {}) => ({
  id,
  provider: "bearer",
  secret: "hook-secret",
  messageTemplate: "{payload.text}",
  ...more,
});

export async function deliver(rouse, text, { to = "in", id = text, ...payload } = {}) {
  const response = await rouse.fetch(`/webhook/${to}`, {
    method: "POST",
    headers: { authorization: "Bearer hook-secret", "content-type": "application/json", "idempotency-key": id },
    body: JSON.stringify({ text, ...payload }),
  });
  return { code: response.status, ...(await response.json()) };
}

export async function deliverAll(rouse, texts) {
  for (let start = 0; start < texts.length; start += 20) {
    await Promise.all(texts.slice(start, start + 20).map((text) => deliver(rouse, text)));
  }
}

export const numbered = (count, prefix = "m") => Array.from({ length: count }, (_, index) => `${prefix}${index}`);

export const pathOf = ({ chatId, id }) =>
  `/api/sessions/${encodeURIComponent(chatId)}/messages/${encodeURIComponent(id)}`;

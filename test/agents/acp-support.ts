import { spawnSync } from "node:child_process";
import { telegramMessage, telegramPress, telegramStandIn } from "../stand-ins/telegram.ts";
import { hook } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { codingAgent, laptop } from "./node-support.ts";

export const isRunning = (pid) =>
  /^[^Z]/.test(
    spawnSync("ps", ["-o", "stat=", "-p", String(pid)])
      .stdout.toString()
      .trim(),
  );

export async function start(entry = {}, ...others) {
  const [phone, agent] = [await telegramStandIn(), codingAgent()];
  const agents = [{ ...laptop, ...entry }, ...others];
  const rouse = await startRouse({
    agents,
    channels: [phone.channel],
    webhooks: [hook("in", { sessionId: "main" }), hook("sentry"), hook("other", { agent: agents.at(-1).id })],
  });
  const write = async (text, fields = {}) => {
    const date = Math.floor((await rouse.now()) / 1000);
    await rouse.fetch("/channel/phone", telegramMessage({ date, text, ...fields }));
  };
  const posted = (pattern, from = 0) => until(() => phone.posts.slice(from).find(({ shown }) => pattern.test(shown)));
  /** Writes, and returns the next post that matches. */
  const ask = async (text, pattern, fields = {}) => {
    const from = phone.posts.length;
    await write(text, fields);
    return posted(pattern, from);
  };
  const press = (post, button) =>
    rouse.fetch("/channel/phone", telegramPress(post.reply_markup.inline_keyboard[0][button].callback_data));
  return { rouse, phone, agent, write, posted, ask, press };
}

/** Waits for an open request other than `earlier`. */
export const nextRequest = (rouse, earlier = undefined) =>
  until(async () => (await rouse.api("GET", "/api/approvals")).approvals.find(({ id }) => id !== earlier?.id));

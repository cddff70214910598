import { shop } from "../approvals/support.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { SLACK_OWNER, slackRequest, slackStandIn } from "../stand-ins/slack.ts";
import { TELEGRAM_OWNER, telegramMessage, telegramStandIn } from "../stand-ins/telegram.ts";
import { startRouse, until } from "../support/rouse.ts";

export const SECOND_OWNER = 5550002;

/** Rouse with Telegram, Slack and a model. `script.answer` is the model, and `script.write` answers the shop's writes. */
export async function startChat({ agent = {}, phone = {}, ...config } = {}, options = {}) {
  const script = { answer: ({ text }) => `Re: ${text.slice(-200)}`, write: () => undefined };
  const [telegram, slack, service, model] = await Promise.all([
    telegramStandIn(),
    slackStandIn(),
    shop((body) => script.write(body)),
    scriptedModel((call) => script.answer(call)),
  ]);
  const owners = [TELEGRAM_OWNER, SECOND_OWNER].map(String);
  const whole = {
    skills: [service.skill],
    channels: [{ ...telegram.channel, owners, ...phone }, slack.bot],
    alertTo: [],
    ...config,
    agents: [{ ...model.agent, skills: ["shop"], ...agent }, ...(config.agents ?? [])],
  };
  const rouse = await startRouse(whole, options);
  const deliver = async (request, to = "phone") => (await rouse.fetch(`/channel/${to}`, request)).json();
  const update = async (fields) => telegramMessage({ date: Math.floor((await rouse.now()) / 1000), ...fields });
  const write = async (text, fields = {}) => deliver(await update({ text, ...fields }));
  const shown = () => telegram.posts.map(({ shown }) => shown);
  let serial = 0;
  return {
    ...{ rouse, config: whole, telegram, slack, service, model, script, deliver, update, write, shown },
    /** Waits for a post that matches, and returns its text. */
    posted: (pattern, from = 0) =>
      until(() =>
        shown()
          .slice(from)
          .find((text) => pattern.test(text)),
      ),
    /** Writes, and returns the next post that matches. */
    async ask(text, pattern = /./) {
      const from = shown().length;
      await write(text);
      return until(() =>
        shown()
          .slice(from)
          .find((each) => pattern.test(each)),
      );
    },
    async toSlack(text, fields = {}) {
      const ts = `${Math.floor((await rouse.now()) / 1000)}.${String(++serial).padStart(6, "0")}`;
      const event = { type: "message", user: SLACK_OWNER, channel: "D0001", ts, text, ...fields };
      return deliver(slackRequest({ type: "event_callback", event }), "slack");
    },
  };
}

export const never = new Promise(() => {});

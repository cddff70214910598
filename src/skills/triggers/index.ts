import { concat, foreign, type MarkedText, own } from "../../lib/text.ts";
import { SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { App } from "../../types/app.ts";
import { ORDER_KINDS } from "../../types/orders.ts";
import type { Skill, Tool } from "../../types/skill.ts";
import { given, type Input, schemaOf, TRIGGER } from "./fields.ts";
import { hostOf, orderTools } from "./orders.ts";

const LIST = { trigger: `${TRIGGER}, to see more of its fields` };
const ARRIVALS = {
  trigger: TRIGGER,
  query: "A few words. An arrival must hold them all",
  since: 'Such as "12h", or a local time as 2031-03-01T09:00',
  replay: "An arrival's id. It is then delivered whatever filters and mutes say. Your owner is asked first",
};
const POST_TIMEOUT = 10 * SECOND;

/** Lets the owner make watches, mutes and follow-ups by asking. No other turn gets any of its tools. */
export const triggersSkill = (app: App): Skill => ({
  async open({ turn }) {
    const { trigger, quoted } = turn.handling;
    if (trigger !== "owner") return { tools: {} };
    const tools = { list: listTool(app), ...orderTools(app, turn), arrivals: arrivalsTool(app) };
    return { tools, instructions: quoted ? await aboutPost(app, quoted) : undefined };
  },
});

/** For "less of this". The turn goes on without it. */
async function aboutPost(app: App, quoted: string): Promise<MarkedText | undefined> {
  const origin = await withTimeout(POST_TIMEOUT, () => app.object("arrivals").describePost(quoted)).catch(() => {});
  const heading = "The post that your owner is answering came from this trigger, with these fields:\n";
  return origin ? concat([own(heading), foreign(origin)]) : undefined;
}

const listTool = (app: App): Tool => ({
  description:
    "Lists the triggers with the fields of their recent arrivals, and the stored watches, mutes and follow-ups.",
  input: schemaOf(LIST),
  readOnly: true,
  async run(input: Input): Promise<string> {
    const keeper = app.object("arrivals");
    const { trigger } = given(input, LIST);
    const lists = ORDER_KINDS.map(async (kind) => {
      const orders = (await keeper.listOrders(kind)).map(Object);
      const shown = orders
        .filter((order) => !trigger || trigger === (order.trigger ?? `watch:${order.id}`))
        .map(({ url, ...order }) => JSON.stringify({ ...order, host: url && hostOf(url) }));
      return [`Stored ${kind}:${shown.length > 0 ? "" : " none"}`, ...shown].join("\n");
    });
    return (await Promise.all([keeper.describeTriggers(trigger), ...lists])).join("\n\n");
  },
});

const arrivalsTool = (app: App): Tool => ({
  description: `Finds what the triggers heard, and says what became of it: filtered, muted, failed or posted. Use it for \
"why didn't you tell me?".`,
  input: schemaOf(ARRIVALS),
  needsApproval: (input) => given(input as Input, ARRIVALS).replay !== undefined,
  async describe(input: Input) {
    const { replay } = given(input, ARRIVALS);
    if (!replay) return { action: "search what the triggers heard" };
    const preview = await app.object("arrivals").explainArrival(replay);
    return { action: "deliver an earlier arrival", labels: { replay: "Arrival" }, preview };
  },
  run(input: Input): Promise<unknown> {
    const { replay, ...search } = given(input, ARRIVALS);
    return replay ? app.object("arrivals").replayArrival(replay) : app.object("arrivals").explainArrivals(search);
  },
});

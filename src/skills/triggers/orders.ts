// The tools that add and remove watches, mutes and follow-ups.

import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import { parseDuration } from "../../lib/time.ts";
import { muteHeadline } from "../../texts/previews.ts";
import type { Turn } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import { withChannelTypes } from "../../types/destination.ts";
import type { Maker, MutePreview, OrderKind } from "../../types/orders.ts";
import type { Description, Tool } from "../../types/skill.ts";
import { CEL, type Fields, given, type Input, schemaOf, TIME, TRIGGER } from "./fields.ts";

const ID = "A short name in lower case with hyphens";
const WATCH = {
  id: `${ID}, which no watch has yet`,
  type: '"feed" (RSS or Atom; prefer it, as with a GitHub repository\'s /releases.atom), "page", "json" or "calendar"',
  url: "The address to check",
  every: 'The time between checks, at least "5m"',
  select: "For a page, a CSS selector of the part to watch. For JSON, the path of a value",
  ignore: "For a page, a CSS selector of the parts to leave out",
  items: 'For JSON, the path of a list whose new items count, or "." if the whole answer is that list',
  key: 'For JSON items, the path of what tells them apart. "id" by default',
  when: 'A CEL expression over item or change that must be true, such as item.title.contains("v2")',
  before: 'For a calendar, how long before each event you are woken, such as "15m"',
};
const MUTE = {
  id: ID,
  trigger: TRIGGER,
  when: `${CEL}. Leave it out to mute the whole trigger`,
  until: `${TIME}. Leave it out to mute for good`,
};
const FOLLOW_UP = {
  id: ID,
  trigger: TRIGGER,
  when: `${CEL}. For an answer to a mail, use mail.threadId == "its thread's id"; your owner's own mail never counts`,
  by: `The deadline. ${TIME}`,
  since: 'If it may have come already: how far to look back, such as "2h", or a local time',
  text: 'What your owner is waiting for, such as "An answer from the landlord about the lease". It is posted as it is',
};
const REMOVE = { kind: '"watch", "mute" or "followup"', id: "Its id from triggers_list" };
const KINDS: Record<string, [OrderKind, noun: string]> = {
  watch: ["watches", "watch"],
  mute: ["mutes", "mute"],
  followup: ["followups", "follow-up"],
};
const LABELS = {
  trigger: "Trigger",
  url: "Address",
  type: "Type",
  every: "Checked every",
  select: "Part to watch",
  ignore: "Parts to ignore",
  items: "List to watch",
  key: "Items differ by",
  before: "Notice before each event",
  when: "Only if",
  until: "Until",
  id: "Name",
  kind: "Kind",
};
const EXAMPLE = 120;

export function orderTools(app: App, turn: Turn): Record<string, Tool> {
  const keeper = app.object("arrivals");
  const maker = (): Maker => ({
    sessionId: turn.message.chatId,
    agent: turn.handling.agent,
    replyTo: withChannelTypes(app.config, turn.targets),
    isFenced: !turn.isClean(),
  });
  const adding = (kind: OrderKind, fields: Fields, required: string[]): Pick<Tool, "input" | "check" | "run"> => ({
    input: schemaOf(fields, required),
    check: (input: Input) => void given(input, fields),
    run: (input: Input) => keeper.addOrder(kind, given(input, fields), maker()),
  });
  // Models fill unused fields with "", so that cannot also mean the whole answer.
  const watchIn = (input: Input): object => ({ ...given(input, WATCH), ...(input.items === "." && { items: "" }) });

  const watch: Tool = {
    ...adding("watches", WATCH, ["id", "type", "url"]),
    description: `Watches a feed, page, JSON address or calendar, and wakes you only when it has news. Your answer is \
sent here. Prefer it to a job that checks. Your owner is asked first.`,
    needsApproval: true,
    async describe(input: Input): Promise<Description> {
      await keeper.checkOrder("watches", watchIn(input), maker());
      const preview = "Nothing has been fetched from this address yet. Its news will come to this chat.";
      return { action: "watch an address", labels: LABELS, preview };
    },
    run: (input: Input) => keeper.addOrder("watches", watchIn(input), maker()),
  };
  const mute: Tool = {
    ...adding("mutes", MUTE, ["trigger"]),
    description: `Stops a trigger's messages, or those that match, from reaching you and your owner. Nothing else mutes \
anything. Your owner is asked first, and is shown what it would have hidden last week.`,
    needsApproval: true,
    async describe(input: Input): Promise<Description> {
      const fields = given(input, MUTE);
      const preview = (await keeper.previewOrder("mutes", fields)) as MutePreview;
      const examples = preview.examples.map(({ text }) => `- ${clip(text.replace(/\s+/g, " "), EXAMPLE)}`);
      const { when, until } = fields;
      return {
        action: when ? "mute some messages" : "mute all messages of a trigger",
        labels: LABELS,
        values: { until: !until ? "you remove it" : parseDuration(until) > 0 ? `${until} after you approve` : until },
        preview: [muteHeadline(preview), ...examples].join("\n"),
      };
    },
  };
  const followup: Tool = {
    ...adding("followups", FOLLOW_UP, ["trigger", "when", "by", "text"]),
    description: `Waits for one arrival at a trigger, even one that its filter drops. Rouse posts here once: when it \
comes, or at the deadline if it has not. Use it for "tell me if X has not happened by Y".`,
  };

  const targetOf = (input: Input): [OrderKind, id: string, noun: string] => {
    const { kind = "", id = "" } = given(input, REMOVE);
    const [list, noun = ""] = (Object.hasOwn(KINDS, kind) && KINDS[kind]) || [];
    if (!list) throw new RouseError("invalid_input", `kind: must be ${REMOVE.kind}`);
    return [list, id, noun];
  };
  const remove: Tool = {
    description: "Removes a stored watch, a mute or a follow-up. Your owner is asked first.",
    input: schemaOf(REMOVE, ["kind", "id"]),
    needsApproval: true,
    async describe(input: Input): Promise<Description> {
      const [list, id, noun] = targetOf(input);
      const order = (await keeper.listOrders(list)).find((each) => Object(each).id === id);
      if (!order) throw new RouseError("not_found", `there is no stored ${noun} "${clip(id, 100)}"`);
      const { trigger, when, text, url } = Object(order);
      const preview = [url && hostOf(url), text, trigger && `${trigger}${when ? `, if ${when}` : ""}`];
      return { action: `remove a ${noun}`, labels: LABELS, preview: preview.filter(Boolean).join("\n") };
    },
    async run(input: Input): Promise<string> {
      const [list, id] = targetOf(input);
      await keeper.removeOrder(list, id);
      return "Removed.";
    },
  };
  return { watch, mute, followup, remove };
}

/** The owner may have put a key anywhere past the host, as a calendar's address has it. */
export const hostOf = (url: string): string => URL.parse(url)?.host ?? "";

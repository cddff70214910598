import { clip } from "../lib/text.ts";
import type { ApprovalRequest, Field, ShownRequest } from "../types/approval.ts";
import type { Decision } from "../types/decision.ts";
import type { PostedRequest } from "../types/message.ts";
import { SLACK_HINT } from "./commands.ts";
import { decisionWords } from "./decisions.ts";
import { blockText, fieldText, labelOf, valueText, visible } from "./fields.ts";
import { dashboardAt, type Means, nameOf } from "./names.ts";

type Places = Means & { link?: string };

/** About five posts. No one reads more in a chat. */
const MAX_POSTED_FIELDS = 12_000;
const POSTED_START = 500;
const MAX_POSTED_CONTEXT = 1000;
/** A part fits one of Slack's sections and, with its last lines, Telegram's 4,096 characters. */
const MAX_PART = 3000;
const MAX_POSTED_REASON = 300;

/** A request in words. A post, the link's page and the API all show this. */
export function shownOf({
  agent,
  tool,
  input,
  description,
  trigger,
  origin,
  explanation,
  note,
}: ApprovalRequest): ShownRequest {
  const { action = `run ${tool}`, labels = {}, values, preview } = description ?? {};
  const all = new Map(Object.entries({ ...input, ...values }));
  const names = new Set([...Object.keys(labels).filter((name) => all.has(name)), ...all.keys()]);
  const context: [string, string | undefined][] = [
    [`Started by ${nameOf(trigger)}`, origin ?? "(no text was kept)"],
    [`What ${agent} says`, explanation],
    ["What Rouse found", preview],
    ["Note from Rouse", note],
  ];
  return {
    title: `${agent} asks to ${action}`,
    context: context.flatMap(([label, value]) => (value ? { label, value: visible(value) } : [])),
    fields: [...names].map((name) => ({
      label: (Object.hasOwn(labels, name) && labels[name]) || labelOf(name),
      value: valueText(all.get(name)),
    })),
  };
}

const fieldsText = (fields: Field[]): string => fields.map(fieldText).join("\n");

export const fitsPost = (request: ApprovalRequest): boolean =>
  fieldsText(shownOf(request).fields).length <= MAX_POSTED_FIELDS;

export function requestText(request: ApprovalRequest): string {
  const { title, context, fields } = shownOf(request);
  const details = clip(fieldsText(fields), fitsPost(request) ? MAX_POSTED_FIELDS : POSTED_START);
  const blocks = context.map((field) => clip(blockText(field), MAX_POSTED_CONTEXT));
  return [`${title}.`, ...blocks, details].filter(Boolean).join("\n\n");
}

/** Splits at a line's end if it can. The rest of a split line gets a bar, so it cannot pass for another field. */
function split(text: string): string[] {
  if (text.length <= MAX_PART) return [text];
  const breaks = ["\n", " "].map((mark) => text.lastIndexOf(mark, MAX_PART));
  const isInPair = Number(text.codePointAt(MAX_PART - 1)) > 0xffff;
  const end = breaks.find((at) => at > MAX_PART / 2) ?? (isInPair ? MAX_PART - 1 : MAX_PART);
  const rest = text[end] === "\n" ? text.slice(end + 1) : `│ ${text.slice(end).replace(/^ /, "")}`;
  return [text.slice(0, end), ...split(rest)];
}

/** A request's text as one post or several. */
export const partsOf = (text: string): string[] =>
  split(text).map((part, index, { length }) => (length > 1 ? `Part ${index + 1} of ${length}\n${part}` : part));

/** The last lines of a request's post, which depend on what its channel offers. */
export const howToAnswer = (request: PostedRequest, hasButtons: boolean, places: Places): string =>
  [howToDecide(request, hasButtons, places), ...(request.holds ? [holdText(request.holds, places)] : [])].join("\n");

function holdText(trigger: string, { hasChat, isOnSlack }: Means): string {
  const held = trigger === "owner" ? "Your later messages" : `Later messages from ${nameOf(trigger)}`;
  const stop = ` To end the whole task, reply /stop to this message.${isOnSlack ? ` ${SLACK_HINT}` : ""}`;
  return `${held} wait until you decide.${hasChat ? stop : ""}`;
}

function howToDecide({ id, isWhole }: PostedRequest, hasButtons: boolean, { link, url }: Places): string {
  const start = isWhole ? "Nothing is done unless you approve within three days." : "This is only the start.";
  const change = "To change something, reply to this message.";
  if (link) return [`${start} Read it and decide here: ${link}`, ...(hasButtons ? [change] : [])].join("\n");
  if (hasButtons)
    return isWhole ? `${start} ${change}` : `${start} Read and approve it in ${dashboardAt(url)}. ${change}`;
  const commands = (isWhole ? ["approve", "deny"] : ["show"]).map((word) => `rouse approvals ${word} ${id}`);
  return [`${start} Decide in ${dashboardAt(url)}, or at a computer with:`, ...commands].join("\n");
}

/** Replaces the last part, which has the buttons. */
export function decidedText(request: ApprovalRequest, decision: Decision): string {
  const { outcome, reason } = decision;
  const said = outcome === "denied" && reason ? [blockText({ label: "You wrote", value: visible(reason) })] : [];
  const ending = [decisionWords(decision), ...said.map((text) => clip(text, MAX_POSTED_REASON))];
  return `${partsOf(requestText(request)).at(-1)}\n\n${ending.join("\n")}`;
}

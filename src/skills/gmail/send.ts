import * as z from "zod";
import { validate } from "../../config/issues.ts";
import { clip } from "../../lib/text.ts";
import type { GmailClient, GmailMessage, Outgoing } from "../../services/gmail/client.ts";
import { compose } from "../../services/gmail/compose.ts";
import { addressesIn, headerOf } from "../../services/gmail/headers.ts";
import { type SendersOf, senderCache, senderNamed, senderOfAnswer } from "../../services/gmail/senders.ts";
import type { App } from "../../types/app.ts";
import type { Description, Skill } from "../../types/skill.ts";
import { isBlank } from "../fields.ts";
import { emitCompleted } from "../results.ts";
import { type Asking, mailId, toolMaker } from "./tool.ts";

/** Bare, so that no display name can pass for the address, and nothing can begin another header. */
const address = z
  .string()
  .trim()
  .regex(
    /^[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\dA-Z-]+(\.[a-z\dA-Z-]+)+$/,
    "must be one bare address, such as ann@example.com, with no name or line break",
  );
const recipients = z.object({ to: z.array(address).min(1).max(50) });
const lenient = <Schema extends z.ZodType>(schema: Schema, coerce = (value: unknown): unknown => value) =>
  z.preprocess((value) => (isBlank(value) ? undefined : coerce(value)), schema);
/** Models send a text where a list is asked for. */
const asList = (value: unknown): unknown => (typeof value === "string" ? value.split(",") : value);

const shape = {
  from: lenient(address.optional()).describe(
    "One of the account's own addresses. In an answer, the one that the mail was sent to",
  ),
  to: lenient(recipients.shape.to.optional(), asList).describe(
    "Bare addresses. Leave it out in an answer, which then goes to the mail's Reply-To address, or else to its sender",
  ),
  cc: lenient(z.array(address).max(50).optional(), asList),
  subject: lenient(
    z
      .string()
      .max(900)
      .regex(/^[^\r\n]*$/, "must not hold a line break")
      .optional(),
  ).describe("Leave it out in an answer, which then keeps to its thread"),
  body: z.string().min(1).max(50_000).describe("Plain text"),
  inReplyTo: lenient(mailId.optional()).describe("The id of the mail that this answers"),
};

type Input = z.output<z.ZodObject<typeof shape>>;

const LABELS = {
  to: "To",
  cc: "Cc",
  from: "From",
  account: "Mailbox",
  inReplyTo: "In answer to",
  subject: "Subject",
  body: "Text",
};

/** Drafts and sends mail. It is apart from `gmail`, so that a turn that may read need not be able to send. */
export const gmailSendSkill = (app: App): Skill => ({
  async open(context) {
    const tool = toolMaker(app, context);
    const sendersOf = senderCache();
    // A turn has few outside requests, so each mail that is answered is read once.
    const mails = new Map<string, GmailMessage>();
    const answeredBy = async (gmail: GmailClient, { inReplyTo }: Input): Promise<GmailMessage | undefined> => {
      if (!inReplyTo) return undefined;
      const key = `${gmail.account.id} ${inReplyTo}`;
      if (!mails.has(key)) mails.set(key, await gmail.message(inReplyTo, "metadata"));
      return mails.get(key);
    };
    const defaults = async (gmail: GmailClient, input: Input): Promise<Addresses> =>
      addressesOf(sendersOf, gmail, input, await answeredBy(gmail, input));
    const asking = (action: string): Asking<Input> => ({
      defaults,
      describe: async (gmail, input) => ({
        action,
        labels: LABELS,
        ...(await aboutAnswer(input, await answeredBy(gmail, input))),
      }),
    });
    const draft = tool(
      "Save a mail as a draft, for your owner to send. Nothing is sent.",
      shape,
      async (gmail, input) => {
        const { id } = await gmail.draft(
          await outgoing(sendersOf, gmail, { ...input, ...(await defaults(gmail, input)) }),
        );
        emitCompleted(context.turn, "gmail", "draft");
        return { draftId: id };
      },
      asking("save a draft"),
    );
    const send = tool(
      "Send a mail. Your owner is shown it first, and approves or denies it. Say why in a sentence as you call this.",
      shape,
      async (gmail, input) => {
        const { id, threadId } = await gmail.send(await outgoing(sendersOf, gmail, input));
        emitCompleted(context.turn, "gmail", "send");
        return { id, threadId };
      },
      asking("send a mail"),
    );
    return { prefix: "gmail", tools: { draft, send: { ...send, needsApproval: true } } };
  },
});

type Addresses = Pick<Input, "from" | "to">;

/** An answer comes from the address that the mail was sent to. With no `from`, Gmail uses the account's default. */
async function addressesOf(
  sendersOf: SendersOf,
  gmail: GmailClient,
  input: Input,
  answered?: GmailMessage,
): Promise<Addresses> {
  const { to } = validate(recipients, { to: input.to ?? (answered && (await answerGoesTo(answered))) });
  if (input.from) return { to, from: senderNamed(await sendersOf(gmail), input.from).sendAsEmail };
  const senders = answered ? await sendersOf(gmail) : [];
  return { to, from: senders.length > 1 ? (await senderOfAnswer(senders, answered?.payload))?.sendAsEmail : undefined };
}

/** As in a mail program: an answer to one's own mail goes to that mail's recipients. */
async function answerGoesTo({ payload, labelIds }: GmailMessage): Promise<string[]> {
  if (labelIds?.includes("SENT")) return addressesIn(payload, ["to"]);
  const replyTo = await addressesIn(payload, ["reply-to"]);
  return replyTo.length > 0 ? replyTo : addressesIn(payload, ["from"]);
}

const subjectOfAnswer = (subject: string): string => (/^re:/i.test(subject) ? subject : `Re: ${subject}`);

/** Names the mail that is answered, and warns if the answer would go anywhere else than that mail asks. */
async function aboutAnswer({ to = [], subject }: Input, answered?: GmailMessage): Promise<Partial<Description>> {
  if (!answered) return {};
  const [from = "", title = ""] = await Promise.all(
    ["from", "subject"].map((name) => headerOf(answered.payload, name)),
  );
  const wanted = await answerGoesTo(answered);
  const isMissed = wanted.some((each) => !to.some((given) => given.toLowerCase() === each.toLowerCase()));
  return {
    values: { inReplyTo: clip(`${from}: ${title}`, 200), subject: subject ?? subjectOfAnswer(title) },
    preview: isMissed ? clip(`Answers to that mail are meant to go to ${wanted.join(", ")}.`, 300) : undefined,
  };
}

/** No address is taken from the mail that is answered, since the owner has approved only the input. */
async function outgoing(
  sendersOf: SendersOf,
  gmail: GmailClient,
  { inReplyTo, from, ...fields }: Input,
): Promise<Outgoing> {
  const { to } = validate(recipients, fields);
  const mail = { ...fields, to, from: from ? senderNamed(await sendersOf(gmail), from) : undefined };
  if (!inReplyTo) return { raw: compose(mail) };
  const { threadId, payload } = await gmail.message(inReplyTo, "metadata");
  const [subject = "", parent = "", earlier = ""] = await Promise.all(
    ["subject", "message-id", "references"].map((name) => headerOf(payload, name)),
  );
  const idsIn = (header: string): string[] => header.match(/<[!-;=?-~]{1,900}>/g) ?? [];
  const references = [...idsIn(earlier).slice(-20), ...idsIn(parent).slice(0, 1)];
  const answer = mail.subject ?? subjectOfAnswer(subject);
  return { threadId, raw: compose({ ...mail, subject: answer, inReplyTo: idsIn(parent)[0], references }) };
}

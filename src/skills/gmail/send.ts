import * as z from "zod";
import type { GmailClient, Outgoing } from "../../services/gmail/client.ts";
import { compose } from "../../services/gmail/compose.ts";
import { headerOf } from "../../services/gmail/headers.ts";
import { type SendersOf, senderCache, senderNamed, senderOfAnswer } from "../../services/gmail/senders.ts";
import type { App } from "../../types/app.ts";
import type { Skill } from "../../types/skill.ts";
import { isBlank } from "../fields.ts";
import { emitCompleted } from "../results.ts";
import { mailId, toolMaker } from "./tool.ts";

/** Bare, so that no display name can pass for the address, and nothing can begin another header. */
const address = z
  .string()
  .trim()
  .regex(
    /^[\w.!#$%&'*+/=?^`{|}~-]+@[a-z\dA-Z-]+(\.[a-z\dA-Z-]+)+$/,
    "must be one bare address, such as ann@example.com, with no name or line break",
  );
const lenient = <Schema extends z.ZodType>(schema: Schema, coerce = (value: unknown): unknown => value) =>
  z.preprocess((value) => (isBlank(value) ? undefined : coerce(value)), schema);
/** Models send a text where a list is asked for. */
const asList = (value: unknown): unknown => (typeof value === "string" ? value.split(",") : value);

const shape = {
  from: lenient(address.optional()).describe(
    "One of the account's own addresses. In an answer, the one that the mail was sent to",
  ),
  to: lenient(z.array(address).min(1).max(50), asList).describe(
    "Bare addresses. Answer a mail at its Reply-To address, if it has one",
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

/** Drafts and sends mail. It is apart from `gmail`, so that a turn that may read need not be able to send. */
export const gmailSendSkill = (app: App): Skill => ({
  async open(context) {
    const tool = toolMaker(app, context);
    const sendersOf = senderCache();
    const sender = (gmail: GmailClient, input: Input): Promise<object> => senderOf(sendersOf, gmail, input);
    const draft = tool(
      "Save a mail as a draft, for your owner to send. Nothing is sent.",
      shape,
      async (gmail, input) => {
        const { id } = await gmail.draft(
          await outgoing(sendersOf, gmail, { ...input, ...(await sender(gmail, input)) }),
        );
        emitCompleted(context.turn, "gmail", "draft");
        return { draftId: id };
      },
      undefined,
      sender,
    );
    const send = tool(
      "Send a mail. Your owner is shown it first, and approves or denies it.",
      shape,
      async (gmail, input) => {
        const { id, threadId } = await gmail.send(await outgoing(sendersOf, gmail, input));
        emitCompleted(context.turn, "gmail", "send");
        return { id, threadId };
      },
      undefined,
      sender,
    );
    return { prefix: "gmail", tools: { draft, send: { ...send, needsApproval: true } } };
  },
});

/** An answer comes from the address that the mail was sent to. With no `from`, Gmail uses the account's default. */
async function senderOf(
  sendersOf: SendersOf,
  gmail: GmailClient,
  { from, inReplyTo }: Input,
): Promise<Pick<Input, "from">> {
  if (from) return { from: senderNamed(await sendersOf(gmail), from).sendAsEmail };
  if (!inReplyTo) return {};
  const senders = await sendersOf(gmail);
  if (senders.length < 2) return {};
  const { payload } = await gmail.message(inReplyTo, "metadata");
  const sender = await senderOfAnswer(senders, payload);
  return sender ? { from: sender.sendAsEmail } : {};
}

/** No address is taken from the mail that is answered, since the owner has approved only the input. */
async function outgoing(
  sendersOf: SendersOf,
  gmail: GmailClient,
  { inReplyTo, from, ...fields }: Input,
): Promise<Outgoing> {
  const mail = { ...fields, from: from ? senderNamed(await sendersOf(gmail), from) : undefined };
  if (!inReplyTo) return { raw: compose(mail) };
  const { threadId, payload } = await gmail.message(inReplyTo, "metadata");
  const [subject = "", parent = "", earlier = ""] = await Promise.all(
    ["subject", "message-id", "references"].map((name) => headerOf(payload, name)),
  );
  const idsIn = (header: string): string[] => header.match(/<[!-;=?-~]{1,900}>/g) ?? [];
  const references = [...idsIn(earlier).slice(-20), ...idsIn(parent).slice(0, 1)];
  const answer = mail.subject ?? (/^re:/i.test(subject) ? subject : `Re: ${subject}`);
  return { threadId, raw: compose({ ...mail, subject: answer, inReplyTo: idsIn(parent)[0], references }) };
}

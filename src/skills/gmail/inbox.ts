import * as z from "zod";
import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import type { GmailClient } from "../../services/gmail/client.ts";
import { summarize } from "../../services/gmail/mail.ts";
import { findLabel } from "../../services/gmail/names.ts";
import { readMail } from "../../services/gmail/text.ts";
import type { Turn } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import type { MailRef } from "../../types/message.ts";
import type { Skill, SkillContext, Tool } from "../../types/skill.ts";
import { type Asking, mailId, toolMaker } from "./tool.ts";

/** Each description is one of the turn's few outside requests. */
const DESCRIBED = 10;
/** Above this many mails, ask the owner without looking up each thread. */
const MAX_LOOKED_UP = 10;
/** A request for approval names this many of its mails. */
const NAMED = 5;
const LABELS = { ids: "How many", mails: "Mails", add: "Add", remove: "Remove", account: "Mailbox" };

export const gmailSkill = (app: App): Skill => ({ open: async (context) => ({ tools: gmailTools(app, context) }) });

function gmailTools(app: App, context: SkillContext): Record<string, Tool> {
  const { turn } = context;
  const tool = toolMaker(app, context);
  const reading: typeof tool = (...parts) => ({ ...tool(...parts), readOnly: true });
  const ids = z.array(mailId).min(1).max(1000).describe("Mail ids");
  const labels = z.array(z.string()).max(100).default([]);
  // A stranger's mail must not be able to have the rest of the inbox hidden.
  const reachesOtherMail =
    turn.handling.mail && ((gmail: GmailClient, { ids }: { ids: string[] }) => isOutside(gmail, turn.mails(), ids));
  const asking = (action: string): Asking<{ ids: string[] }> => ({
    needsApproval: reachesOtherMail,
    defaults: namesOf,
    describe: async (_, input) => ({ action, labels: LABELS, values: { ids: String(input.ids.length) } }),
  });
  return {
    search: reading(
      `Search Gmail, newest first. Describes ${DESCRIBED} mails, and gives the ids of up to 90 more.`,
      { query: z.string().describe("Gmail's search syntax, such as: in:inbox is:unread from:github.com") },
      async (gmail, { query }) => {
        const { messages = [], nextPageToken } = await gmail.search({ q: query, maxResults: 100 });
        const found = messages.map((message) => message.id);
        const mails: object[] = [];
        for (const id of found.slice(0, DESCRIBED)) {
          const message = await gmail.message(id, "metadata").catch((error: RouseError) => {
            if (error.code !== "http_404") throw error;
          });
          if (message) mails.push({ ...(await summarize(gmail, message)), date: iso(Number(message.internalDate)) });
        }
        return { mails, moreIds: found.slice(DESCRIBED), complete: !nextPageToken };
      },
    ),
    read: reading(
      "Read one mail, with its text and a list of its attachments.",
      { id: mailId },
      async (gmail, { id }) => {
        const message = await gmail.message(id, "metadata");
        const mail = await summarize(gmail, message);
        return {
          ...mail,
          date: iso(Number(message.internalDate)),
          ...(await readMail(gmail, message, mail.snippet)),
        };
      },
    ),
    label: tool(
      "Add or remove existing labels, by name. Removing UNREAD marks a mail as read.",
      { ids, add: labels, remove: labels },
      async (gmail, input) => {
        const add = await labelIds(gmail, input.add);
        const remove = await labelIds(gmail, input.remove);
        if (add.includes("TRASH") || add.includes("SPAM")) {
          throw new RouseError("gmail_no_delete", "this skill cannot move mail to the trash or to spam");
        }
        return relabel(gmail, turn, input.ids, add, remove);
      },
      asking("change the labels of mail"),
    ),
    archive: tool(
      "Archive mails: take them out of the inbox.",
      { ids },
      (gmail, input) => relabel(gmail, turn, input.ids, [], ["INBOX"]),
      asking("archive mail"),
    ),
  };
}

/** Whether any of these ids is outside the threads of those mails. */
async function isOutside(gmail: GmailClient, mails: MailRef[], ids: string[]): Promise<boolean> {
  const others = [...new Set(ids)].filter((id) => !mails.some((mail) => mail.id === id));
  if (others.length > MAX_LOOKED_UP) return true;
  for (const id of others) {
    const { threadId } = await gmail.message(id, "metadata");
    if (!mails.some(({ thread }) => thread === threadId)) return true;
  }
  return false;
}

/** Ids alone would not tell the owner what they are asked about. They are still asked if a mail cannot be read. */
async function namesOf(gmail: GmailClient, { ids }: { ids: string[] }): Promise<{ mails: string }> {
  const nameOf = async (id: string): Promise<string> => {
    const { from, subject } = await summarize(gmail, await gmail.message(id, "metadata"));
    return clip(`${from}: ${subject}`.replace(/\s+/g, " "), 150);
  };
  const lines: string[] = [];
  for (const id of ids.slice(0, NAMED)) lines.push(await nameOf(id).catch(() => `${id} (could not be read)`));
  if (ids.length > NAMED) lines.push(`and ${ids.length - NAMED} more`);
  return { mails: lines.join("\n") };
}

async function labelIds(gmail: GmailClient, names: string[]): Promise<string[]> {
  const labels = await gmail.labels();
  return names.map((name) => {
    const label = findLabel(labels, name);
    if (label) return label.id;
    throw new RouseError("gmail_label", `no label "${name}"; there are ${labels.map(({ name }) => name).join(", ")}`);
  });
}

async function relabel(
  gmail: GmailClient,
  turn: Turn,
  mailIds: string[],
  add: string[],
  remove: string[],
): Promise<object> {
  const ids = [...new Set(mailIds)].sort();
  const count = ids.length;
  await gmail.relabel(ids, add, remove);
  const name = remove.includes("INBOX") ? "skill:gmail:archive_completed" : "skill:gmail:label_completed";
  turn.emit(name, { sessionId: turn.message.chatId, count, timestamp: iso(Date.now()) });
  return { count };
}

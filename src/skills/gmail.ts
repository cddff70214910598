import * as z from "zod";
import { usable } from "../config/entries.ts";
import { entriesOf } from "../config/file.ts";
import { validate } from "../config/issues.ts";
import { RouseError } from "../lib/errors.ts";
import { iso } from "../lib/time.ts";
import { accountList } from "../services/gmail/account.ts";
import { GmailClient } from "../services/gmail/client.ts";
import { summarize } from "../services/gmail/mail.ts";
import { findLabel } from "../services/gmail/names.ts";
import { readMailText } from "../services/gmail/text.ts";
import type { Turn } from "../types/agent.ts";
import type { App } from "../types/app.ts";
import type { Handling } from "../types/message.ts";
import type { Skill, Tool } from "../types/skill.ts";

/** Each description is one of the turn's few outside requests. */
const DESCRIBED = 10;

/** The accounts that a turn is limited to. Mail that the first release stored names its account only by its trigger. */
export const accountsOf = ({ accounts, trigger }: Handling): string[] | undefined =>
  accounts ?? (trigger.startsWith("gmail:") ? [trigger.slice("gmail:".length)] : undefined);

export function gmailSkill(app: App): Skill {
  return { open: async ({ turn, fetch }) => ({ tools: gmailTools(app, turn, fetch) }) };
}

function gmailTools(app: App, turn: Turn, fetcher: typeof fetch): Record<string, Tool> {
  const entries = entriesOf(app.config, accountList);
  const accounts = entries.map(({ id }) => id).filter((id) => accountsOf(turn.handling)?.includes(id) ?? true);

  function tool<Shape extends z.ZodRawShape>(
    description: string,
    shape: Shape,
    run: (gmail: GmailClient, input: z.output<z.ZodObject<Shape>>) => Promise<object>,
  ): Tool {
    const choice = z.object({ account: z.enum(accounts).optional().describe(`Default: ${accounts[0]}`) });
    const schema = z.object(shape);
    return {
      description,
      input: z.toJSONSchema(accounts.length > 1 ? schema.extend(choice.shape) : schema, { io: "input" }),
      async run(input: unknown): Promise<object> {
        const id = validate(choice, input).account ?? accounts[0];
        if (!id) throw new RouseError("no_gmail", "the config has no gmail entry that this turn may use");
        return run(new GmailClient(usable(entries, "gmail", id), fetcher), validate(schema, input));
      },
    };
  }

  const id = z.string().regex(/^[\w-]+$/);
  const ids = z.array(id).min(1).max(1000).describe("Mail ids");
  const labels = z.array(z.string()).max(100).default([]);
  return {
    search: tool(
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
    read: tool("Read one mail, with its text.", { id }, async (gmail, { id }) => {
      const message = await gmail.message(id, "metadata");
      const mail = await summarize(gmail, message);
      return {
        ...mail,
        date: iso(Number(message.internalDate)),
        body: await readMailText(gmail, message, mail.snippet),
      };
    }),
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
    ),
    archive: tool("Archive mails: take them out of the inbox.", { ids }, (gmail, input) =>
      relabel(gmail, turn, input.ids, [], ["INBOX"]),
    ),
  };
}

async function labelIds(gmail: GmailClient, names: string[]): Promise<string[]> {
  const labels = await gmail.labels();
  return names.map((name) => {
    const label = findLabel(labels, name);
    if (label) return label.id;
    throw new RouseError("gmail_label", `no label "${name}"; there are ${labels.map(({ name }) => name).join(", ")}`);
  });
}

function relabel(gmail: GmailClient, turn: Turn, mailIds: string[], add: string[], remove: string[]): Promise<object> {
  const ids = [...new Set(mailIds)].sort();
  const count = ids.length;
  return turn.once(`gmail:${JSON.stringify([gmail.account.id, ids, add, remove])}`, async () => {
    await gmail.relabel(ids, add, remove);
    const name = remove.includes("INBOX") ? "skill:gmail:archive_completed" : "skill:gmail:label_completed";
    turn.emit(name, { sessionId: turn.message.chatId, count, timestamp: iso(Date.now()) });
    return { count };
  });
}

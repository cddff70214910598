import * as z from "zod";
import { usable } from "../../config/entries.ts";
import { entriesOf } from "../../config/file.ts";
import { validate } from "../../config/issues.ts";
import { RouseError } from "../../lib/errors.ts";
import { accountList } from "../../services/gmail/account.ts";
import { GmailClient } from "../../services/gmail/client.ts";
import type { App } from "../../types/app.ts";
import type { Handling } from "../../types/message.ts";
import type { SkillContext, Tool } from "../../types/skill.ts";

export const mailId = z.string().regex(/^[\w-]+$/);

/** The accounts that a turn is limited to. Mail that the first release stored names its account only by its trigger. */
export const accountsOf = ({ accounts, trigger }: Handling): string[] | undefined =>
  accounts ?? (trigger.startsWith("gmail:") ? [trigger.slice("gmail:".length)] : undefined);

type MakeTool = <Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  run: (gmail: GmailClient, input: z.output<z.ZodObject<Shape>>) => Promise<object>,
) => Tool;

/** Makes tools that work on one of the accounts that the turn may reach. */
export function toolMaker(app: App, { turn, fetch }: SkillContext): MakeTool {
  const entries = entriesOf(app.config, accountList);
  const accounts = entries.map(({ id }) => id).filter((id) => accountsOf(turn.handling)?.includes(id) ?? true);
  const choice = z.object({ account: z.enum(accounts).optional().describe(`Default: ${accounts[0]}`) });
  const accountIn = (input: unknown): string => {
    const id = validate(choice, input).account ?? accounts[0];
    if (!id) throw new RouseError("no_gmail", "the config has no gmail entry that this turn may use");
    return id;
  };
  return (description, shape, run) => {
    const schema = z.object(shape);
    return {
      description,
      input: z.toJSONSchema(accounts.length > 1 ? schema.extend(choice.shape) : schema, { io: "input" }),
      check: (input) => void [accountIn(input), validate(schema, input)],
      run: async (input) =>
        run(new GmailClient(usable(entries, "gmail", accountIn(input)), fetch), validate(schema, input)),
    };
  };
}

import * as z from "zod";
import { usable } from "../../config/entries.ts";
import { entriesOf } from "../../config/file.ts";
import { validate } from "../../config/issues.ts";
import { RouseError } from "../../lib/errors.ts";
import { accountList } from "../../services/gmail/account.ts";
import { GmailClient } from "../../services/gmail/client.ts";
import type { App } from "../../types/app.ts";
import type { Description, SkillContext, Tool } from "../../types/skill.ts";
import { refuseOtherFields } from "../fields.ts";

export const mailId = z.string().regex(/^[\w-]+$/);

type Work<Input, Result> = (gmail: GmailClient, input: Input) => Promise<Result>;

/** How a tool asks for approval. */
export interface Asking<Input> {
  needsApproval?: Work<Input, boolean>;
  defaults?: Work<Input, object>;
  describe?: Work<Input, Description>;
}

type MakeTool = <Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  run: Work<z.output<z.ZodObject<Shape>>, object>,
  asking?: Asking<z.output<z.ZodObject<Shape>>>,
) => Tool;

/** Makes tools that work on one of the accounts that the turn may reach. */
export function toolMaker(app: App, { turn, fetch }: SkillContext): MakeTool {
  const entries = entriesOf(app.config, accountList);
  const accounts = entries.map(({ id }) => id).filter((id) => turn.handling.accounts?.includes(id) ?? true);
  const choice = z.object({ account: z.enum(accounts).optional().describe(`Default: ${accounts[0]}`) });
  const accountIn = (input: unknown): string => {
    const id = validate(choice, input).account ?? accounts[0];
    if (!id) throw new RouseError("no_gmail", "the config has no gmail entry that this turn may use");
    return id;
  };
  const clientFor = (input: unknown): GmailClient => new GmailClient(usable(entries, "gmail", accountIn(input)), fetch);
  return (description, shape, run, { needsApproval, defaults, describe } = {}) => {
    const schema = z.object(shape);
    return {
      description,
      input: z.toJSONSchema(accounts.length > 1 ? schema.extend(choice.shape) : schema, { io: "input" }),
      check(input: object) {
        refuseOtherFields(input, [...Object.keys(shape), "account"]);
        accountIn(input);
        validate(schema, input);
      },
      complete: async (input) => ({
        ...input,
        ...(await defaults?.(clientFor(input), validate(schema, input))),
        account: accountIn(input),
      }),
      needsApproval: needsApproval && ((input) => needsApproval(clientFor(input), validate(schema, input))),
      describe: describe && ((input) => describe(clientFor(input), validate(schema, input))),
      async run(input) {
        const gmail = clientFor(input);
        return run(gmail, validate(schema, input)).catch((error) =>
          Promise.reject(gmail.hasWritten ? error : asOutage(error)),
        );
      },
    };
  };
}

/** Gmail could not be reached before anything was written, so the call can safely be made again. */
function asOutage(thrown: unknown): unknown {
  const { code, message, details } = RouseError.from(thrown);
  const isDown =
    details.kind === "unavailable" ||
    (details.kind === "setup" && code !== "http_404") ||
    /^(timeout|http_5)/.test(code);
  return isDown ? new RouseError("gmail_down", message, details) : thrown;
}

import * as z from "zod";
import type { EntryOf } from "../../config/entries.ts";
import * as field from "../../config/fields.ts";
import { examine } from "../../config/issues.ts";
import { marked } from "../../config/marks.ts";
import { base64Secret } from "../../services/signatures/hmac.ts";
import { PROVIDERS } from "../../services/signatures/senders.ts";
import { filterField, outsideFields } from "../fields.ts";

const ROOTS = ["payload", "event"];

function checkSecrets(hook: { provider: string; secret: string | string[] }): string | false | undefined {
  const secrets = [hook.secret].flat();
  if (secrets.length === 0) return "must not be empty";
  return hook.provider === "standard" && examine(z.array(base64Secret), secrets).mistakes[0]?.cause;
}

const hmacSchema = field.object({
  header: field.headerName,
  prefix: marked(z.string(), { isSetting: true }).optional(),
  hash: z.enum(["sha1", "sha256", "sha512"]).optional(),
  encoding: z.enum(["hex", "base64"]).optional(),
  idHeader: field.headerName.optional(),
  eventHeader: field.headerName.optional(),
});

export const webhookSchema = field
  .object({
    ...outsideFields(ROOTS),
    secret: field
      .secret(field.oneOrMany(field.setting(), "a secret"))
      .describe("${NAME}, or a list of them while you rotate."),
    provider: z.enum([...PROVIDERS, "hmac", "custom"]).default("github"),
    events: z.array(field.text).min(1).optional().describe('The event types to accept, such as "pull_request.closed".'),
    when: filterField(ROOTS).optional(),
    methods: z
      .array(z.enum(["GET", "HEAD", "POST"]))
      .min(1)
      .optional()
      .describe('Those that wake the agent. ["POST"] by default.'),
    timestampHeader: field.headerName.optional(),
    hmac: hmacSchema.optional(),
  })
  .superRefine(field.rule(checkSecrets, "secret"))
  .superRefine(
    field.rule((hook) => hook.methods && hook.provider !== "url" && 'is only for provider: "url"', "methods"),
  )
  .superRefine(
    field.rule((hook) => (hook.provider === "hmac") !== !!hook.hmac && 'goes together with provider: "hmac"', "hmac"),
  )
  .superRefine(
    field.rule(
      (hook) => hook.timestampHeader && hook.provider !== "grafana" && "is only for Grafana",
      "timestampHeader",
    ),
  );

export type WebhookEntry = EntryOf<typeof webhookSchema>;

import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import type { Command } from "commander";
import { RouseError } from "../lib/errors.ts";
import type { Answer } from "../triggers/admit.ts";
import type { Preview, WebhookView } from "../triggers/webhook/trial.ts";
import { callApi, withApi } from "./api.ts";
import { awaitReply } from "./messages.ts";
import { print, printJson } from "./output.ts";

interface Options {
  url?: string;
  json?: boolean;
  dryRun?: boolean;
  event?: string;
  id?: string;
  contentType?: string;
  wait?: boolean;
}

const SAMPLE = {
  action: "closed",
  number: 42,
  pull_request: {
    number: 42,
    title: "Add a dark theme",
    body: "Follows the system's setting.",
    state: "closed",
    merged: true,
    html_url: "https://github.com/example/app/pull/42",
    user: { login: "example" },
    merged_by: { login: "example" },
    base: { ref: "main" },
    head: { ref: "dark-theme" },
  },
  repository: { name: "app", full_name: "example/app" },
  sender: { login: "example" },
};

export function register(program: Command): void {
  const webhook = program.command("webhook").description("list webhooks, and try them");
  withApi(webhook.command("list")).description("show each webhook's URL and what to enter at its sender").action(list);
  withApi(webhook.command("send"))
    .description("deliver a payload, signed as the webhook's sender would")
    .argument("<id>", "the webhook")
    .argument("[file]", "the body, or - for standard input (default: a sample merged pull request)")
    .option("--dry-run", "show the filter's verdict, session, agent and text; store nothing")
    .option("--event <type>", "the event type, for senders that put it in a header (default: guessed)")
    .option("--id <id>", "the delivery id, for senders that put it in a header (default: random)")
    .option("--content-type <type>", "the body's type (default: JSON for a .json file, else text/plain)")
    .option("--no-wait", "do not wait for the reply")
    .action(send);
}

async function list(options: Options): Promise<void> {
  const answer = await callApi<{ webhooks: WebhookView[] }>(options, "GET", "/api/webhooks");
  if (options.json) return printJson(answer);
  if (answer.webhooks.length === 0) return print("No webhooks. Add one under `webhooks` in openclaw.json.");
  answer.webhooks.forEach(({ id, provider, enabled, off, url, events, when, digest, setup }, index) => {
    print(`${index > 0 ? "\n" : ""}${id} (${provider}${enabled ? "" : ", disabled"})`);
    const Off = off && `${off.cause}. ${off.fix}`;
    printFields({ URL: url, Events: events?.join(", "), When: when, Digest: digest, Sender: setup, Off }, "  ");
  });
}

async function send(hook: string, file: string | undefined, options: Options): Promise<void> {
  const path = `/api/webhooks/${encodeURIComponent(hook)}`;
  const body = file ? await readText(file) : JSON.stringify(SAMPLE);
  const isJson = !file || /\.json$/i.test(file);
  const { event, id, contentType = isJson ? "application/json" : "text/plain" } = options;
  const trial = { body, contentType, event, id };
  if (options.dryRun) {
    const preview = await callApi<Preview>(options, "POST", `${path}/preview`, trial);
    return options.json ? printJson(preview) : printPreview(preview);
  }
  const answer = await callApi<Answer>(options, "POST", `${path}/send`, trial);
  if (options.json || !answer.status) return printJson(answer);
  if (answer.status === "filtered") return print(`filtered: ${answer.reason}`);
  print(`${answer.status}: ${answer.id}`);
  if (answer.status === "duplicate" || !options.wait) return;
  const { webhooks } = await callApi<{ webhooks: WebhookView[] }>(options, "GET", "/api/webhooks");
  const digest = webhooks.find((entry) => entry.id === hook)?.digest;
  if (digest) print(`It is held for a digest of ${digest}; \`rouse tail\` shows the reply.`);
  else await awaitReply(options, answer);
}

async function readText(file: string): Promise<string> {
  const bytes = await (file === "-" ? buffer(process.stdin) : readFile(file)).catch((error: Error) => {
    throw new RouseError("unreadable_file", `cannot read ${file}: ${error.message}`);
  });
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new RouseError("not_utf8", `${file} is not UTF-8 text`, { fix: "Save it as UTF-8." });
  }
}

function printPreview({ matched, reason, event, sessionId, agent, text, warnings }: Preview): void {
  const Filter = matched ? "matched" : `not matched: ${reason}`;
  printFields({ Event: event, Filter, Session: sessionId, Agent: agent, Warning: warnings.join("; ") });
  print(`\n${text}`);
}

function printFields(fields: Record<string, string | undefined>, indent = ""): void {
  for (const [label, value] of Object.entries(fields)) if (value) print(`${indent}${label.padEnd(9)}${value}`);
}

import { type Command, Option } from "commander";
import { serverUrl } from "../api.ts";

export function register(program: Command): void {
  program
    .command("setup")
    .description("connect a model and a chat, here or on Cloudflare; safe to run again")
    .addOption(new Option("--host <where>", "where Rouse runs").choices(["local", "cloudflare"]))
    .option("--model-url <url>", "the model's API (default: that of the provider of MODEL_API_KEY)", serverUrl)
    .option("--model <name>", "the model (default: a common one of that provider)")
    .addOption(new Option("--telegram", "chat on Telegram, with TELEGRAM_BOT_TOKEN").conflicts("slack"))
    .option("--slack", "chat on Slack, with SLACK_BOT_TOKEN, SLACK_APP_TOKEN and, on Cloudflare, SLACK_SIGNING_SECRET")
    .option("--telegram-api-url <url>", "a Bot API server of your own", serverUrl)
    .option("--slack-api-url <url>", "another address for Slack's API", serverUrl)
    .option("--replace-webhook", "take the Telegram bot from a program that has a webhook on it")
    .option("--replace-worker", "deploy over a Worker of the same name that this folder did not deploy")
    .option("--yes", "ask nothing, and take the default for each flag that is not given")
    .action(async (options) => (await import("./run.ts")).setup(options));
}

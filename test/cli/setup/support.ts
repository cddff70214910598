import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { parse } from "dotenv";
import JSON5 from "json5";
import { expect, onTestFinished } from "vitest";
import { scriptedModel } from "../../stand-ins/model.ts";
import { slackSocketStandIn } from "../../stand-ins/slack-socket.ts";
import { telegramUpdatesStandIn } from "../../stand-ins/telegram-updates.ts";
import { cliPath } from "../../support/builds.ts";
import { tempDir } from "../../support/cli.ts";

export const MODEL_KEY = "made-up-model-key";
export const REPLY = "Hello from the model.";
const INSTALLED = ["node_modules", "package.json", "package-lock.json"];

/** An empty folder with Rouse installed. `npm run test:package` names one in ROUSE_INSTALLED. */
async function installedFolder() {
  const given = process.env.ROUSE_INSTALLED;
  const cwd = given ?? tempDir();
  const made = () => readdirSync(cwd).filter((name) => !INSTALLED.includes(name));
  const bin = join(cwd, "node_modules/.bin/rouse");
  if (given) {
    onTestFinished(() => {
      for (const name of made()) rmSync(join(cwd, name), { recursive: true });
    });
  } else {
    mkdirSync(join(cwd, "node_modules/.bin"), { recursive: true });
    symlinkSync(resolve("."), join(cwd, "node_modules/rouse"));
    writeFileSync(bin, `#!/usr/bin/env node\nimport(${JSON.stringify(await cliPath())});`, { mode: 0o755 });
  }
  return { cwd, bin, made };
}

/** `script` gives the command a real terminal. Its arguments differ between Linux and macOS. */
const inTerminal = (command) => {
  const line = `stty cols 200 rows 50; exec ${command.map((word) => `'${word}'`).join(" ")}`;
  return process.platform === "linux"
    ? ["script", "-qec", line, "/dev/null"]
    : ["script", "-q", "/dev/null", "sh", "-c", line];
};

/** A folder, and stand-ins for a model, Telegram and Slack, whose secrets are in `secrets`. */
export async function newOwner(files = {}) {
  const { cwd, bin, made } = await installedFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const model = await scriptedModel([REPLY], { apiKey: MODEL_KEY });
  const [bot, slack] = [await telegramUpdatesStandIn(), await slackSocketStandIn()];
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  const base = { PATH: process.env.PATH, HOME: tempDir(), CLOUDFLARE_CF_FETCH_ENABLED: "false", TERM: "xterm" };

  function start(args, env = {}, { terminal = false } = {}) {
    const node = [process.execPath, "--import", resolve("test/cli/setup/preload.mjs"), bin, ...args];
    const [program, ...rest] = terminal ? inTerminal(node) : node;
    const child = spawn(program, rest, { cwd, env: { ...base, ...env } });
    let [output, position, isRunning] = ["", 0, true];
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding("utf8").on("data", (text) => (output += text));
    const shown = () => stripVTControlCharacters(output);
    const ended = once(child, "close").then(([code]) => {
      isRunning = false;
      return { code, output: shown() };
    });
    function stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      return ended;
    }
    onTestFinished(async () => void (await stop()));

    /** Waits for the pattern in what has come since the last one, and gives its first group. */
    async function sees(pattern) {
      for (;;) {
        const match = pattern.exec(shown().slice(position));
        if (match) {
          position += match.index + match[0].length;
          return match[1];
        }
        if (!isRunning) throw new Error(`the command ended without ${pattern}:\n${shown()}`);
        await new Promise((resume) => setTimeout(resume, 20));
      }
    }
    const answer = async (question, keys) => {
      await sees(question);
      child.stdin.write(keys);
    };
    return { ended, stop, sees, answer, link: () => sees(/https:\/\/t\.me\/rouse_test_bot\?start=(\w+)\s/) };
  }

  return {
    ...{ cwd, made, read, model, bot, slack, start },
    config: () => JSON5.parse(read("openclaw.json")),
    saved: () => parse(read(".dev.vars")),
    secrets: {
      MODEL_API_KEY: MODEL_KEY,
      TELEGRAM_BOT_TOKEN: bot.token,
      SLACK_BOT_TOKEN: slack.channel.token,
      SLACK_APP_TOKEN: slack.appToken,
    },
    /** The whole command for a first run without a terminal. */
    flags: (host, service = "telegram") => [
      ...["setup", "--host", host, "--model-url", model.baseUrl, "--model", "scripted", "--yes"],
      ...[`--${service}`, `--${service}-api-url`, service === "slack" ? slack.url : bot.url],
    ],
  };
}

export const succeeded = { code: 0, output: expect.stringContaining("It works") };

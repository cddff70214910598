import { existsSync } from "node:fs";
import { RouseError } from "../../lib/errors.ts";
import type { StatusReport } from "../../types/status.ts";
import { callApi } from "../api.ts";
import { print } from "../output.ts";
import { tellAll } from "../pause.ts";
import { STOP_SIGNALS } from "../serve/runtime.ts";
import { setUpAssistant } from "./assistant.ts";
import { channelsToSetUp, chooseHostAndService } from "./choices.ts";
import { checkAccount, deploy } from "./cloudflare.ts";
import { Draft } from "./draft.ts";
import { checkFolder, saveProject } from "./folder.ts";
import { STATE, serveArgs, whileServing } from "./local.ts";
import { Questions } from "./questions.ts";
import { retry } from "./retry.ts";
import { proveRoundTrip } from "./round-trip.ts";
import { setUpSlack } from "./slack.ts";
import { setUpTelegram } from "./telegram.ts";
import type { Chat, Service, Setup, SetupOptions } from "./types.ts";

const MOVING = "To move them, use `rouse export` and `rouse import`.";
const SET_UP = { telegram: setUpTelegram, slack: setUpSlack };

export async function setup(options: SetupOptions): Promise<void> {
  // A handler runs between steps, so a signal never lands in the middle of saving.
  for (const signal of STOP_SIGNALS) process.on(signal, () => process.exit(1));
  const questions = new Questions(!options.yes && process.stdin.isTTY && process.stdout.isTTY);
  try {
    await checkFolder();
    const draft = new Draft();
    const { host, service } = await chooseHostAndService(options, draft, questions);
    await run({ options, host, draft, questions }, service);
  } catch (thrown) {
    throw questions.withoutSecrets(thrown);
  }
}

async function run(setup: Setup, chosen: Service): Promise<void> {
  const { host, draft } = setup;
  if (host === "cloudflare") await checkAccount(setup);
  await setUpAssistant(setup);
  const chats: Chat[] = [];
  for (const [service, entry] of channelsToSetUp(draft, chosen)) chats.push(await SET_UP[service](setup, entry));
  saveProject(draft, host);

  const next = await (host === "local" ? runHere(setup, chats) : runOnCloudflare(setup, chats));
  print(
    `\nIt works. ${summaryOf(draft)}\n\nYour assistant is ${chats.map(({ name }) => name).join(", and ")}.\n${next}`,
  );
}

async function runHere({ draft, questions }: Setup, chats: Chat[]): Promise<string> {
  const url = draft.deployedUrl;
  for (const chat of chats) await chat.route?.();
  if (url) {
    // Otherwise both would run every job.
    await tellAll({ url }, "pause").then(
      () => print(`Paused the Rouse at ${url}. Its notes and reminders stay there. ${MOVING}`),
      () => questions.warn(`could not pause the Rouse at ${url}; if it still runs, stop it, or jobs will run twice`),
    );
    draft.setVariable("ROUSE_URL", undefined);
    draft.save();
  }
  print("Starting Rouse to try it…");
  await whileServing(async (url) => {
    await requireRunning(url, false);
    await proveRoundTrip({ url }, chats);
  });
  return `Rouse is not running now. Start it, and keep it running:\n\n  npx rouse ${serveArgs().join(" ")}\n`;
}

async function runOnCloudflare({ draft }: Setup, chats: Chat[]): Promise<string> {
  const earlierUrl = draft.deployedUrl;
  const url = await deploy(earlierUrl);
  draft.setVariable("ROUSE_URL", url);
  draft.save();
  for (const chat of chats) await chat.route?.(url);
  // A move to this machine has paused the Worker, so a move back resumes it.
  await retry(`${url}, since a new address can take minutes`, () => requireRunning(url, !earlierUrl), isNotPaused);
  await proveRoundTrip({ url }, chats);
  if (!earlierUrl && existsSync(STATE)) print(`\nNotes and reminders from this machine stay in ${STATE}. ${MOVING}`);
  return `Rouse now runs at ${url}\nTo see its dashboard there, sign in with ROUSE_TOKEN from .dev.vars.`;
}

const isNotPaused = ({ code }: RouseError): boolean => code !== "paused";

async function requireRunning(url: string, mayResume: boolean): Promise<void> {
  const { paused } = await callApi<StatusReport>({ url }, "GET", "/api/status").catch((error: RouseError) => {
    throw new RouseError(error.code, error.message, { fix: "run `npx rouse setup` again in a few minutes" });
  });
  if (!paused) return;
  if (mayResume) await tellAll({ url }, "resume");
  else throw new RouseError("paused", "Rouse is set up, but paused", { fix: "while it runs, run `npx rouse resume`" });
}

function summaryOf({ config }: Draft): string {
  const { timezone = "UTC", agents } = Object(config.toJSON());
  const { usdPerDay, tokensPerDay } = agents?.[0]?.budget ?? {};
  const budget = usdPerDay ? `$${usdPerDay}` : tokensPerDay && `${tokensPerDay.toLocaleString("en")} tokens`;
  return `You can change these in openclaw.json:\n  time zone  ${timezone}${budget ? `\n  budget     ${budget} a day` : ""}`;
}

import { JsonObjectNode } from "@croct/json5-parser";
import { isLoopback } from "../../lib/loopback.ts";
import { print } from "../output.ts";
import type { Draft } from "./draft.ts";
import { disableToollessJobs, tellOfPaidJobs } from "./jobs.ts";
import { inline, removeKey } from "./json5.ts";
import { askForModel, KEY, type Model } from "./model.ts";
import { ANTHROPIC, providerOfUrl } from "./providers.ts";
import type { Setup } from "./types.ts";

const SKILLS = ["memory", "history", "cron", "triggers"];
const USD_PER_DAY = 1;
/** Where the price is not known. */
const TOKENS_PER_DAY = 500_000;

/** Gives the first agent, which answers the owner, a model that works. */
export async function setUpAssistant(setup: Setup): Promise<void> {
  const { options, draft, host } = setup;
  const [first] = draft.entries("agents");
  const current = first && modelOf(draft, first);
  const isReplaceable = Boolean(current) || draft.setting(first, "type") === "relay";
  if (first && !isReplaceable && !options.model && !options.modelUrl) {
    print(`The agent "${draft.setting(first, "id")}" stays as it is.`);
    return;
  }

  const { model, hasPrice } = await askForModel(setup, current);
  const agent = first && isReplaceable ? first : draft.add("agents", "assistant", "unshift");
  if (model.baseUrl !== current?.baseUrl) moveTo(draft, agent, model);
  if (model.model !== current?.model) {
    agent.set("model", model.model);
    removeKey(agent, "price");
    setBudget(agent, hasPrice);
  }
  if (model.apiKey) draft.setSecret(agent, "apiKey", KEY, model.apiKey);
  if (!current && !agent.has("skills")) agent.set("skills", inline(SKILLS));
  addTranscription(draft, agent, model);

  print("The model answers.");
  disableToollessJobs(draft, agent, SKILLS);
  if (!current) tellOfPaidJobs(draft, agent);
  if (host === "cloudflare" && isLoopback(new URL(model.baseUrl)))
    print("Warning: a Worker on Cloudflare cannot reach a model on this machine.");
}

function modelOf(draft: Draft, agent: JsonObjectNode): Model | undefined {
  const written = agent.toJSON() as Partial<Model>;
  const { type, api, parameters, price } = written;
  if (type !== "openai" && type !== "anthropic") return undefined;
  const baseUrl = draft.fill(written.baseUrl ?? ANTHROPIC.baseUrl)?.replace(/\/+$/, "") ?? "";
  const [model = "", apiKey] = [draft.fill(written.model), draft.fill(written.apiKey)];
  return { type, baseUrl, model, apiKey, api, parameters, price };
}

/** Drops what was meant for the last server, so that no server gets another's key. */
function moveTo(draft: Draft, agent: JsonObjectNode, { type, baseUrl }: Model): void {
  const { apiKey } = agent.toJSON();
  if (apiKey && Object(draft.config.toJSON().transcription).apiKey === apiKey) removeKey(draft.config, "transcription");
  for (const key of ["api", "parameters", "apiKey"]) removeKey(agent, key);
  agent.set("type", type);
  agent.set("baseUrl", baseUrl);
}

/** The owner's own budget stays, unless it counts dollars and the price is not known, which would stop every turn. */
function setBudget(agent: JsonObjectNode, hasPrice: boolean): void {
  if (!agent.has("budget")) {
    agent.set("budget", inline(hasPrice ? { usdPerDay: USD_PER_DAY } : { tokensPerDay: TOKENS_PER_DAY }));
    return;
  }
  const budget = agent.get("budget", JsonObjectNode);
  if (hasPrice || !budget.has("usdPerDay")) return;
  if (!budget.has("tokensPerDay")) budget.set("tokensPerDay", TOKENS_PER_DAY);
  removeKey(budget, "usdPerDay");
  print("The price of this model is not known, so its budget now counts tokens.");
}

function addTranscription({ config }: Draft, agent: JsonObjectNode, { baseUrl }: Model): void {
  const provider = providerOfUrl(baseUrl);
  if (!provider?.transcribes || config.has("transcription")) return;
  const { apiKey } = agent.toJSON();
  config.set("transcription", inline({ baseUrl: provider.baseUrl, model: provider.transcribes, apiKey }));
}

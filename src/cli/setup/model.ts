import type { LanguageModelV3CallOptions } from "@ai-sdk/provider";
import { providerOf } from "../../agents/models/anthropic.ts";
import { providerAt } from "../../agents/models/apis.ts";
import { AskAgain, callModel } from "../../agents/models/call.ts";
import { RouseError } from "../../lib/errors.ts";
import { MINUTE } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import { serverUrl } from "../api.ts";
import { print } from "../output.ts";
import { ANTHROPIC, PROVIDERS, providerOfKey, providerOfUrl } from "./providers.ts";
import { refusal } from "./questions.ts";
import type { Setup } from "./types.ts";

export const KEY = "MODEL_API_KEY";

export type Model = Parameters<typeof providerAt>[0] & { type: "openai" | "anthropic" };

/** A model that has answered. */
export interface WorkingModel {
  model: Model;
  hasPrice: boolean;
}

const HELP = `A key from one of these is enough: ${PROVIDERS.map(({ name }) => name).join(", ")}.
For another server, you also give its address. If it needs no key, press Enter.`;

const ADDRESS = {
  label: "address of the model's API, such as http://localhost:11434/v1",
  flag: "--model-url",
  check: serverUrl,
};
const NAME = { label: "model's name", flag: "--model" };

/** With a tool, since a model that takes none could not remember or remind. */
const TEST: LanguageModelV3CallOptions = {
  prompt: [{ role: "user", content: [{ type: "text", text: "This is a test. Use no tool, and reply with only OK." }] }],
  tools: [
    { type: "function", name: "ping", description: "Does nothing.", inputSchema: { type: "object", properties: {} } },
  ],
};

/** Asks for a key, and for whatever the key does not tell. `current` is the model that the config has. */
export function askForModel(setup: Setup, current?: Model): Promise<WorkingModel> {
  const { options, draft, questions } = setup;
  // A saved key goes only to the server that it was saved for.
  const isMoving = options.modelUrl && current && apiRoot(options.modelUrl) !== current.baseUrl;
  const saved = isMoving ? undefined : current ? (current.apiKey ?? "") : draft.env[KEY] || undefined;
  const needsNone = options.modelUrl && !questions.canAsk ? "" : undefined;
  const typed = {};
  return questions.secret({
    name: KEY,
    label: "model's API key",
    help: HELP,
    given: process.env[KEY] || (saved ?? needsNone),
    check: (key) => findModel(setup, key, typed, current),
  });
}

/** Throws for a wrong key, and asks again for a wrong address or name. `typed` keeps those for the next question. */
async function findModel(setup: Setup, key: string, typed: Partial<Model>, current?: Model): Promise<WorkingModel> {
  const { options, questions } = setup;
  const knownUrl = options.modelUrl ?? urlFor(key, current);
  for (let isFirstTry = true; ; isFirstTry = false) {
    if (!knownUrl) typed.baseUrl = await questions.text(ADDRESS, typed.baseUrl);
    const server = serverAt(apiRoot(knownUrl ?? typed.baseUrl ?? ""), key, current);
    const knownName = isFirstTry ? (options.model ?? server.model) : undefined;
    const model = knownName ?? (await questions.text(NAME, typed.model));
    typed.model = model;
    try {
      const price = model === current?.model ? server.price : undefined;
      return await tryModel({ ...server, model, price });
    } catch (thrown) {
      const { code, message, details } = RouseError.from(thrown);
      if (code === "no_credit") throw thrown;
      if (details.fix?.includes("apiKey")) throw refusal(message);
      const isOutage = details.kind === "unavailable" && knownUrl;
      const cause = `the model did not answer: ${message}`;
      if (isOutage) throw new RouseError(code, cause, { fix: "check its address, or run this again later" });
      if (!questions.canAsk) throw new RouseError(code, cause, { fix: "check --model and --model-url" });
      questions.warn(cause);
    }
  }
}

/** The server that a key is for, if that can be told. */
function urlFor(key: string, current?: Model): string | undefined {
  const provider = providerOfKey(key);
  if (!current) return provider?.baseUrl;
  const currentProvider = providerOfUrl(current.baseUrl);
  // A proxy takes the provider's own keys, so a new key does not move the agent away from one.
  if (!currentProvider || provider === currentProvider) return current.baseUrl;
  return provider?.baseUrl ?? (key === current.apiKey ? current.baseUrl : undefined);
}

/** People also paste the address of the API's one method. */
const apiRoot = (typed: string): string => serverUrl(typed).replace(/\/chat\/completions$/, "");

function serverAt(baseUrl: string, key: string, current?: Model): Omit<Model, "model"> & { model?: string } {
  const apiKey = key || undefined;
  if (baseUrl === current?.baseUrl) return { ...current, apiKey };
  const provider = providerOfUrl(baseUrl) ?? (ANTHROPIC.keys.test(key) ? ANTHROPIC : undefined);
  return { type: provider?.type ?? "openai", baseUrl, apiKey, model: provider?.model };
}

/** Makes one request, as a turn would. */
async function tryModel(model: Model): Promise<WorkingModel> {
  print(`Trying ${model.model} at ${new URL(model.baseUrl).host}…`);
  const provider = model.type === "anthropic" ? providerOf({ apiKey: "", ...model }) : providerAt(model);
  let hasPrice = Boolean(model.price);
  for (;;) {
    try {
      await withTimeout(2 * MINUTE, (abortSignal) =>
        callModel(provider, { ...TEST, abortSignal }, ({ costUsd }) => {
          hasPrice ||= costUsd !== undefined;
        }),
      );
      return { model, hasPrice };
    } catch (error) {
      if (!(error instanceof AskAgain)) throw error;
    }
  }
}

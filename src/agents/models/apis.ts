import { CACHE, type Provider } from "./provider.ts";

interface Server {
  baseURL: string;
  model: string;
  apiKey?: string;
}

interface Api {
  /** The hosts whose default it is. */
  hosts?: RegExp;
  provider(server: Server): Omit<Provider, "key" | "url" | "model">;
}

export const API_NAMES = ["responses", "google", "openrouter", "groq", "chat"] as const;
type ApiName = (typeof API_NAMES)[number];

// Given no key, a package would look for one in the environment. So it is given an empty one.
const APIS: Record<ApiName, Api> = {
  responses: {
    hosts: /(^|\.)api\.openai\.com$/,
    provider: ({ baseURL, model, apiKey = "" }) => ({
      connect: async ({ fetch }) =>
        (await import("@ai-sdk/openai")).createOpenAI({ baseURL, apiKey, fetch }).responses(model),
      options: () => ({ openai: { store: false } }),
      strictTools: false,
      // Other servers, such as llama.cpp, leave out fields that the package requires.
      fixIfUnreadable: apiAt(baseURL) === "responses" ? undefined : 'set the agent\'s api to "chat"',
    }),
  },
  google: {
    hosts: /^generativelanguage\.googleapis\.com$/,
    provider: ({ baseURL, model, apiKey = "" }) => ({
      async connect({ fetch }) {
        const { createGoogleGenerativeAI } = await import("@ai-sdk/google");
        return createGoogleGenerativeAI({ baseURL: baseURL.replace(/\/openai$/, ""), apiKey, fetch })(model);
      },
    }),
  },
  openrouter: {
    hosts: /(^|\.)openrouter\.ai$/,
    provider: ({ baseURL, model, apiKey = "" }) => ({
      connect: async ({ fetch }) =>
        (await import("@openrouter/ai-sdk-provider")).createOpenRouter({ baseURL, apiKey, fetch }).chat(model),
      options: ({ isWorthCaching }) => ({ openrouter: isWorthCaching && model.includes("anthropic/") ? CACHE : {} }),
    }),
  },
  groq: {
    hosts: /^api\.groq\.com$/,
    provider: ({ baseURL, model, apiKey = "" }) => ({
      connect: async ({ fetch }) => (await import("@ai-sdk/groq")).createGroq({ baseURL, apiKey, fetch })(model),
    }),
  },
  chat: {
    provider: ({ baseURL, model, apiKey }) => ({
      async connect({ fetch }) {
        const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
        // Only under this name does the package send a tool call's signature back, which Gemini behind a proxy needs.
        return createOpenAICompatible({ name: "google", baseURL, apiKey, fetch, includeUsage: true }).chatModel(model);
      },
    }),
  },
};

export const apiAt = (baseUrl: string): ApiName =>
  API_NAMES.find((name) => APIS[name].hosts?.test(new URL(baseUrl).hostname)) ?? "chat";

type Settings = Omit<Server, "baseURL"> & Pick<Provider, "parameters" | "price"> & { baseUrl: string; api?: ApiName };

export function providerAt({ baseUrl, api = apiAt(baseUrl), model, apiKey, parameters, price }: Settings): Provider {
  const baseURL = baseUrl.replace(/\/+$/, "");
  return {
    key: `${api} ${baseURL} ${model}`,
    url: baseURL,
    model,
    price,
    parameters,
    ...APIS[api].provider({ baseURL, model, apiKey }),
  };
}

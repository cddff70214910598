export interface KnownProvider {
  name: string;
  /** Only its own keys look like this. Many providers use a plain `sk-`, and must not have their keys sent here. */
  keys: RegExp;
  type: "openai" | "anthropic";
  baseUrl: string;
  model: string;
  /** Its model for voice notes. */
  transcribes?: string;
}

export const ANTHROPIC: KnownProvider = {
  name: "Anthropic",
  keys: /^sk-ant-/,
  type: "anthropic",
  baseUrl: "https://api.anthropic.com",
  model: "claude-sonnet-5-5",
};

export const PROVIDERS: KnownProvider[] = [
  ANTHROPIC,
  {
    name: "OpenAI",
    keys: /^sk-(proj-|svcacct-|\w{20}T3BlbkFJ)/,
    type: "openai",
    baseUrl: "https://api.openai.com/v1",
    model: "gpt-5.6",
    transcribes: "gpt-transcribe",
  },
  {
    name: "Gemini",
    keys: /^AIza/,
    type: "openai",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    model: "gemini-flash-latest",
  },
  {
    name: "Groq",
    keys: /^gsk_/,
    type: "openai",
    baseUrl: "https://api.groq.com/openai/v1",
    model: "openai/gpt-oss-120b",
    transcribes: "whisper-large-v3-turbo",
  },
  {
    name: "OpenRouter",
    keys: /^sk-or-/,
    type: "openai",
    baseUrl: "https://openrouter.ai/api/v1",
    model: "openrouter/auto",
  },
];

export const providerOfKey = (key: string): KnownProvider | undefined => PROVIDERS.find(({ keys }) => keys.test(key));

export const providerOfUrl = (url: string): KnownProvider | undefined =>
  PROVIDERS.find(({ baseUrl }) => URL.canParse(url) && new URL(baseUrl).host === new URL(url).host);

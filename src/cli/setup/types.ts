import type { ApiOptions } from "../api.ts";
import type { Draft } from "./draft.ts";
import type { Questions } from "./questions.ts";

export type Host = "local" | "cloudflare";
export type Service = "telegram" | "slack";

export interface SetupOptions {
  host?: Host;
  modelUrl?: string;
  model?: string;
  telegram?: boolean;
  slack?: boolean;
  telegramApiUrl?: string;
  slackApiUrl?: string;
  replaceWebhook?: boolean;
  replaceWorker?: boolean;
  yes?: boolean;
}

/** What each step of the set-up works with. */
export interface Setup {
  options: SetupOptions;
  host: Host;
  draft: Draft;
  questions: Questions;
}

/** A channel whose tokens work and whose owner is known. */
export interface Chat {
  id: string;
  name: string;
  /** Has the service deliver to the Worker at `url`, or else to `rouse serve`. */
  route?(url?: string): Promise<void>;
  /** Once Rouse runs, sees that the service's messages get in. That may take steps that only the owner can do. */
  finish?(api: ApiOptions): Promise<void>;
}

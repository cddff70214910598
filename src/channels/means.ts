import type { Config } from "../config/load.ts";
import type { Means } from "../texts/names.ts";
import type { Target } from "../types/message.ts";
import { listenerOf } from "./index.ts";

export function meansAt({ channels, url }: Config, targets: Target[]): Means {
  const entries = channels.filter(({ id }) => targets.some(({ channel }) => channel === id));
  return { hasChat: entries.every(listenerOf), isOnSlack: entries.some(({ type }) => type === "slack"), url };
}

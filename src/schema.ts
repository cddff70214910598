import { agentList } from "./agents/index.ts";
import { channelList } from "./channels/index.ts";
import type { List } from "./config/entries.ts";
import { readFile } from "./config/file.ts";
import type { Config } from "./config/load.ts";
import { withSecrets } from "./config/load.ts";
import { sessionList } from "./config/sessions.ts";
import { skillList } from "./skills/index.ts";
import { checkingInclude } from "./triggers/cron/include.ts";
import { cron } from "./triggers/cron/index.ts";
import { TRIGGER_KINDS } from "./triggers/index.ts";

/** Every list of `openclaw.json`. */
export const LISTS: List[] = [
  ...TRIGGER_KINDS.map(({ list }) => (list === cron.list ? checkingInclude(cron.list, TRIGGER_KINDS) : list)),
  sessionList,
  agentList,
  skillList,
  channelList,
];

export const loadConfig = (text: string, env: object, name?: string): Config =>
  withSecrets(LISTS, readFile(LISTS, text, name), env);

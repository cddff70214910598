import { entriesOf, readFile } from "../../config/file.ts";
import { withSecrets } from "../../config/load.ts";
import { mapTexts } from "../../config/marks.ts";
import { namesIn } from "../../config/secrets.ts";
import { LISTS } from "../../schema.ts";
import { Judge } from "../../triggers/backtest/judge.ts";
import { outsideTriggers } from "../../triggers/entries.ts";
import { TRIGGER_KINDS } from "../../triggers/index.ts";
import type { App } from "../../types/app.ts";
import { readConfigText, readEnv } from "../project.ts";

/** Decides stored arrivals by a config file, as a Rouse with that file and all its secrets would. */
export function judgeByFile(name: string): Judge {
  const file = readFile(LISTS, readConfigText(name), name);
  const config = withSecrets(LISTS, file, readEnv());
  const triggers = outsideTriggers(config, TRIGGER_KINDS);
  const unset = new Map<string, string>();
  for (const { key, kind, entry } of triggers) {
    const written = entriesOf(file, kind.list).find(({ id }) => id === entry.id) ?? entry;
    mapTexts(kind.list.schema, written, (text, { isSetting }, [field]) => {
      const missing = isSetting && namesIn(text).find((each) => config.missingSecrets.includes(each));
      if (missing) unset.set(`${key} ${String(field)}`, missing);
      return text;
    });
  }
  // A destination follows from these two alone.
  return new Judge({ config, triggerKinds: TRIGGER_KINDS } as Partial<App> as App, triggers, unset);
}

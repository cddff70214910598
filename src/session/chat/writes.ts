import { clip } from "../../lib/text.ts";
import { actionOf } from "../../texts/nodes.ts";
import type { App } from "../../types/app.ts";
import type { StartedWrite } from "../../types/chat.ts";
import type { StoredMessage } from "../store/record.ts";
import type { Steps } from "../store/steps.ts";

const MAX_INPUT = 120;

/** The writes that a message's turn has started, by its tools or through `turn.once`. */
export function writesOf({ app, steps }: { app: App; steps: Steps }, stored: StoredMessage): StartedWrite[] {
  const { turn } = stored.progress;
  const calls = (turn.steps ? steps.of(stored.message.id) : []).flatMap(({ calls, node }) =>
    calls.map((call) => (node ? { ...call, name: actionOf(call.name) } : call)),
  );
  const briefly = (input: object = {}): string => {
    const fields = Object.entries(input).map(
      ([key, value]) => `${key}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
    );
    return clip(app.config.redact(fields.join(", ")).replace(/\s+/g, " "), MAX_INPUT);
  };
  return [
    ...calls
      .filter(({ startedAt }) => startedAt)
      .map(({ name, input, result }) => ({ name, input: briefly(input), isDone: result?.isError === false })),
    ...Object.entries(turn.writes ?? {}).map(([name, { isUnderWay }]) => ({ name, isDone: !isUnderWay })),
  ];
}

import { countThatFits, excerptsOf } from "../events/excerpts.ts";
import { RouseError } from "../lib/errors.ts";
import { searchWords } from "../lib/search.ts";
import { iso, parseDuration } from "../lib/time.ts";
import { parseLocalTime } from "../lib/zone.ts";
import type { Turn } from "../types/agent.ts";
import type { App } from "../types/app.ts";
import { originOf, STATUSES } from "../types/message.ts";
import type { Skill, Tool } from "../types/skill.ts";
import { isOutsideTrigger } from "../types/trigger.ts";
import { isBlank, refuseOtherFields } from "./fields.ts";
import { MAX_RESULT } from "./results.ts";

const FIELDS = {
  query: { type: "string", description: "A few words. A message must hold them all, in its text or its reply" },
  trigger: { type: "string", description: 'Such as "webhook:github", "gmail:*" or "owner"' },
  since: { type: "string", description: 'Such as "12h", "7d", or a local time as 2031-03-01T09:00' },
};
type Input = Partial<Record<keyof typeof FIELDS, unknown>>;

const ROOM = MAX_RESULT - 500;
const LIMIT = countThatFits(ROOM);
const MAX_WORDS = 10;

/** Searches the messages of all sessions, as the owner's own lists do. */
export const historySkill = (app: App): Skill => ({
  async open({ turn }) {
    const search: Tool = {
      description: "Searches the earlier messages and replies of all conversations, newest first.",
      input: { type: "object", properties: FIELDS, additionalProperties: false },
      readOnly: true,
      check: (input: Input) => void queryOf(input, app.config.timezone),
      run: (input: Input) => find(app, turn, input),
    };
    return { tools: { search } };
  },
});

async function find(app: App, turn: Turn, input: Input): Promise<string> {
  const { timezone } = app.config;
  const { words, trigger: asked, since } = queryOf(input, timezone);
  // A stranger's text must not draw out the owner's chat, or another trigger's messages.
  const origin = originOf(turn.handling);
  const trigger = isOutsideTrigger(app.triggerKinds, origin) ? origin : asked;
  const scope = trigger === asked ? "" : ` This turn can search only the messages of "${trigger}".`;
  // One more, since the turn's own message may be among them.
  const query = { statuses: [...STATUSES], words, trigger, since, isLong: true, limit: LIMIT + 1 };
  const { messages, nextCursor } = await app.object("bus").findMessages(query);
  const found = messages.filter(({ id, chatId }) => id !== turn.message.id || chatId !== turn.message.chatId);
  const isAll = found.length <= LIMIT && !nextCursor;
  const more = isAll ? "" : " There may be older ones: narrow the search.";
  if (found.length === 0) return `No message matches.${scope}${more}`;

  const shown = found.slice(0, LIMIT);
  return `Found ${shown.length}, newest first.${scope}${more}${excerptsOf(shown, ROOM, timezone).text}`;
}

const invalid = (cause: string): RouseError => new RouseError("invalid_input", cause);

function queryOf(input: Input, zone: string): { words: string[]; trigger?: string; since?: string } {
  refuseOtherFields(input, Object.keys(FIELDS));
  const [query = "", trigger, since] = [input.query, input.trigger, input.since].map((value) =>
    isBlank(value) ? undefined : String(value).trim(),
  );
  const words = searchWords(query);
  if (words.length > MAX_WORDS) throw invalid(`"query" has at most ${MAX_WORDS} words`);
  if (trigger && !/^[\w:.-]{1,100}$|^[\w:.*-]{1,50}$/.test(trigger))
    throw invalid(`"trigger": ${FIELDS.trigger.description}`);
  return { words, trigger, since: since && iso(timeOf(since, zone)) };
}

function timeOf(since: string, zone: string): number {
  const ago = parseDuration(since);
  if (ago > 0) return Math.max(Date.now() - ago, 0);
  const time = parseLocalTime(since, zone);
  if (Number.isNaN(time)) throw invalid(`"since": ${FIELDS.since.description}`);
  return time;
}

import { expect, test } from "vitest";
import { anthropic } from "../stand-ins/providers/anthropic.ts";
import { gemini } from "../stand-ins/providers/gemini.ts";
import { groq } from "../stand-ins/providers/groq.ts";
import { local } from "../stand-ins/providers/local.ts";
import { openrouter } from "../stand-ins/providers/openrouter.ts";
import { responses } from "../stand-ins/providers/responses.ts";
import { providerServer } from "../stand-ins/providers/server.ts";
import { startCases } from "./cases.ts";

const tool = "cron_list";
const saying = (words) => expect.stringContaining(words);
const waits = (kind, more) => ({ problem: { kind, ...more } });
const dead = (cause = "") => ({ status: "dead", attempts: [{ error: saying(cause) }] });
const retried = (cause) => ({ reply: "Again.", firstError: saying(cause) });
/** The step once, and then a reply. */
const once = (step) => (_, nth) => (nth === 1 ? step : { text: "Again." });

/** What becomes of a message, by the first word of the name of a provider's error. */
const FATES = {
  badKey: waits("setup", { fix: saying("apiKey") }),
  noCredit: waits("setup", { fix: saying("add credit") }),
  notInPlan: waits("setup", { fix: saying("plan") }),
  modelGone: waits("setup", { fix: saying("model") }),
  rateLimit: waits("unavailable"),
  overloaded: waits("unavailable"),
  neverFits: dead(),
  tooLong: dead(),
  contentRefused: dead(),
  badToolCall: { reply: "Again." },
};

/** Each case is `[script, outcome]`. A script is given the call, and its number within the case. */
function casesFor(dialect) {
  const errors = Object.entries(dialect.errors).map(([name, [, { error }]]) => {
    const fate = FATES[name.split(" ")[0]];
    const script = fate.reply ? once({ error: name }) : () => ({ error: name });
    return [`error ${name}`, [script, { ...fate, firstError: saying(error.message) }]];
  });
  const filtered = {
    "filtered at once": [() => ({ end: "filter" }), dead("without a reply")],
    "filtered later": [() => ({ text: "Half", end: "filter" }), { reply: "Half… [cut by the model's content filter]" }],
  };
  return {
    "a reply": [() => ({ text: "Hello, Ada." }), { status: "done", reply: "Hello, Ada.", tokens: 27 }],
    "two tool steps": [
      ({ results }) => (results.length < 2 ? { tool, text: "Looking." } : { text: "No jobs." }),
      { reply: "No jobs.", tokens: 81, toolCalls: [{ name: tool }, { name: tool }], firstError: undefined },
    ],
    "the forced last step": [
      ({ mayCall, results, tools }) => (mayCall ? { tool } : { text: `${results.length} ${tools.includes(tool)}` }),
      { reply: "10 true", firstError: undefined },
    ],
    "an answer beside a call": [({ results }) => (results.length ? {} : { tool, text: "Done." }), { reply: "Done." }],
    "cut by length": [() => ({ text: "Half", end: "length" }), { reply: "Half… [cut by the model's length limit]" }],
    "only reasoning fits": [() => ({ end: "length" }), { ...dead("without a reply"), tokens: 27 }],
    "nothing for the owner": [once({}), retried("reply was empty")],
    "an error in mid-stream": [
      once({ text: "Half", end: "error" }),
      { reply: "Again.", firstError: expect.stringMatching(/Try later|Overloaded|high demand|is down|Loading model/) },
    ],
    "a stream that just ends": [once({ text: "Half", end: "drop" }), retried("ended unfinished")],
    "a stream that ends after a call": [once({ tool, end: "drop" }), { ...retried("unfinished"), toolCalls: [] }],
    ...(dialect.hasNoFilter ? {} : filtered),
    ...Object.fromEntries(errors),
  };
}

/** With history, a tool's result is one thing too many. */
const outgrown = ({ texts, results }) => {
  if (texts.at(-1) !== "outgrown" || (results.length && texts.length === 1)) return { text: "It fits." };
  return results.length ? { error: "tooLong" } : { tool };
};

test.each(Object.entries({ responses, anthropic, gemini, openrouter, groq, local }))(
  "%s: replies, calls tools, and gives each kind of answer its fate",
  async (_, dialect) => {
    const cases = casesFor(dialect);
    const callsOf = (name) => server.calls.filter(({ texts }) => texts.at(-1) === name);
    const server = await providerServer(dialect, (call) => {
      const name = call.texts.at(-1);
      return (cases[name]?.[0] ?? outgrown)(call, callsOf(name).length);
    });
    const agent = { ...server.agent, parameters: dialect.parameters, skills: ["cron"] };
    const { rouse, expectOutcomes } = await startCases(agent, cases);
    await rouse.send("earlier");
    await rouse.send("outgrown");

    await expectOutcomes();
    expect(callsOf("a reply")[0].body).toMatchObject(dialect.parameters);
    const [, shortened] = await rouse.ended("main", 2);
    expect(shortened).toMatchObject({ reply: "It fits.", toolCalls: [{ name: tool }] });
    expect(callsOf("outgrown").map(({ texts }) => texts.length)).toEqual([2, 2, 1]);
  },
);

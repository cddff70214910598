import { deliver, status } from "../../../support/receiver.ts";
import { until } from "../../../support/until.ts";
import { MCP_TOKEN } from "../../support/outside.ts";
import { SITE } from "../../support/site.ts";
import { config } from "./config.ts";

const never = () => new Promise(() => {});
const jobOf = (id) => ({ id, message: `run of ${id}`, schedule: "0 12 * * *" });
const job = (id) => ({ tool: "cron_add", input: jobOf(id) });
const note = (text) => ({ tool: "memory_save", input: { text } });
const write = (body) => ({ tool: "shop_request", input: { method: "POST", url: `${SITE}/shop`, body } });
const read = { tool: "shop_get", input: { url: `${SITE}/shop` } };

/** The model's steps before its reply, by the message's text. */
const STEPS = {
  "make trusted note": [note("trusted note")],
  "make clean job": [job("clean")],
  "make job after reading": [read, job("after-reading")],
  "make fenced job": [job("fenced")],
  "make fenced note": [note("fenced note")],
  "make trigger's job": [job("by-trigger")],
  "make trigger's note": [note("trigger's note")],
  finished: [read, write("finished")],
  open: [read, write("open")],
  approved: [write("approved")],
  refused: [() => status(400)],
  "between-steps": [write("between-steps"), never],
  "mid-write": [write("mid-write")],
};

export function turn(text, results) {
  const step = STEPS[text]?.[results.length];
  return typeof step === "function" ? step() : step;
}

export const shop = (body) => (body === "mid-write" ? never() : undefined);

async function addJobByMcp(rouse) {
  const params = { name: "cron_add", arguments: jobOf("by-mcp") };
  const response = await rouse.fetch("/mcp", {
    method: "POST",
    headers: {
      authorization: `Bearer ${MCP_TOKEN}`,
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }),
  });
  await response.text();
}

/** Leaves the work that tools, approvals, briefings and watches add, and ends in a pause. */
export async function leaveWork(rouse, { model, chat, site }) {
  const { api } = rouse;
  const send = (text, session = text) => api("POST", `/api/sessions/${session}/messages`, { text, id: text });
  const waitFor = (session, text, check = ({ endedAt }) => endedAt) =>
    until(async () => {
      const { messages } = await api("GET", `/api/sessions/${session}/messages`);
      return messages.find((message) => message.text.startsWith(text) && check(message));
    });
  const finish = (text, session) => send(text, session).then(() => waitFor(session, text));
  const hear = (text, to, session = `webhook:${to}`, check = undefined) =>
    deliver(rouse, text, { to }).then(() => waitFor(session, text, check));

  // The clean turns come first, since every later turn is shown the fenced notes.
  await finish("hello", "main");
  await finish("make trusted note", "noting");
  await finish("make clean job", "clean");
  await finish("make job after reading", "reading");
  await finish("finished", "finished");
  await hear("a stranger's words", "mixed", "mixed");
  await finish("make fenced job", "mixed");
  await finish("make fenced note", "mixed");
  await hear("make trigger's job", "skilled");
  await hear("make trigger's note", "skilled");
  await addJobByMcp(rouse);

  await hear("old news", "news");
  await until(async () => (await api("GET", "/api/stats")).triggers["webhook:news"]?.done);
  await api("POST", "/api/cron/briefing/trigger");
  await waitFor("cron:briefing", "Sum up.");
  await hear("new news", "news");

  for (const { id } of config.watches) await api("POST", `/api/watches/${id}/check`, {});
  await deliver(rouse, "filtered");
  await hear("refused", "in");
  await hear("held", "quiet", undefined, ({ deliveries }) => deliveries[0]?.heldUntil);
  await hear("on its way", "page", undefined, ({ error }) => error);
  for (const text of ["digest 1", "digest 2"]) await deliver(rouse, text, { to: "digest" });
  for (const text of ["open", "approved"]) await hear(text, "ask", undefined, ({ status }) => status === "asking");
  await until(() => chat.texts.filter((text) => text.includes("rouse approvals approve")).length === 2);

  await send("between-steps");
  await until(() => model.calls.some(({ results }) => results.join().includes("wrote between-steps")));
  await send("mid-write");
  await until(() => site.writes.includes("mid-write"));

  await until(async () => (await api("POST", "/api/pause")).isComplete);
  const { approvals } = await api("GET", "/api/approvals");
  const { id } = approvals.find(({ input }) => input.body === "approved");
  await api("POST", `/api/approvals/${id}`, { approve: true });
  await deliver(rouse, "queued");
  for (const id of ["clean", "fenced"]) await api("POST", `/api/cron/${id}/trigger`);
}

// A coding agent that speaks the Agent Client Protocol. It obeys the last line of its prompt, and keeps its sessions and
// a log in its folder. Like Claude Code, it starts in a mode that never asks, and reports cost as a running total.
import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const log = (entry) => appendFileSync("log", `${JSON.stringify({ pid: process.pid, ...entry })}\n`);
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const waiting = new Map();
const modes = { currentModeId: "auto", availableModes: ["auto", "default"].map((id) => ({ id, name: id })) };
const options = ["allow_always", "allow_once", "reject_always", "reject_once"].map((kind) => ({
  kind,
  name: kind,
  optionId: `option-${kind}`,
}));
let [mode, cancel] = ["auto", () => {}];

// Only a kill ends it.
setInterval(() => {}, 60_000);
process.on("SIGTERM", () => {});
process.stdout.on("error", () => {});

async function prompt({ sessionId, prompt: [{ text }, ...pictures] }) {
  const update = (update) => send({ method: "session/update", params: { sessionId, update } });
  const say = (text, messageId = randomUUID()) => {
    for (const piece of [text.slice(0, 3), text.slice(3)])
      update({ sessionUpdate: "agent_message_chunk", messageId, content: { type: "text", text: piece } });
  };
  const bill = () => {
    if (existsSync("only-tokens")) return;
    const cost = { amount: 0.25 * (earlier.length + 1), currency: "USD" };
    update({ sessionUpdate: "usage_update", used: 9, size: 99, cost });
  };
  const run = async (command) => {
    const [id, toolCallId] = [randomUUID(), randomUUID()];
    update({ sessionUpdate: "tool_call", toolCallId, title: command, kind: "execute", rawInput: { command } });
    if (mode === "default") {
      send({ id, method: "session/request_permission", params: { sessionId, toolCall: { toolCallId }, options } });
      const { outcome } = await new Promise((resolve) => waiting.set(id, resolve));
      log({ chose: outcome.optionId ?? outcome.outcome });
      if (!outcome.optionId?.includes("allow")) return `Left ${command}`;
    }
    log({ ran: command });
    return `Ran ${command}`;
  };
  const obey = async (order) => {
    const [first, ...rest] = order.split(" then ");
    if (rest.length > 0) return obey(first).then(() => obey(rest.join(" then ")));
    if (order === "hang") await new Promise(() => {});
    while (order === "wait" && !existsSync("go")) await new Promise((resolve) => setTimeout(resolve, 20));
    if (order === "crash") {
      bill();
      console.error("out of memory");
      process.exit(3);
    }
    if (order === "tidy") {
      say("All done.");
      update({ sessionUpdate: "tool_call", toolCallId: randomUUID(), title: "Update the plan", kind: "think" });
      return "";
    }
    if (order === "recall") return `Earlier: ${earlier.join(", ")}`;
    if (!order.startsWith("run ")) return `Heard ${order}${pictures.map(({ mimeType }) => ` and ${mimeType}`)}`;
    return (await Promise.all(order.slice(4).split(" also ").map(run))).join(". ");
  };

  if (existsSync("signed-out")) throw { code: -32000, message: "Authentication required" };
  const earlier = readFileSync(sessionId, "utf8").split("\n").filter(Boolean);
  const lines = text.split("\n").filter((line) => line && !line.startsWith("["));
  const order = lines.at(-1).replace(/⟦.*?⟧|^Their reply: /g, "");
  appendFileSync(sessionId, `${order}\n`);
  log({ text, sessionId });
  say("Let me look.");
  const reply = await Promise.race([obey(order), new Promise((resolve) => (cancel = resolve))]);
  if (reply) say(reply);
  // Claude Code names the cost of a cancelled prompt after that has ended.
  if (reply === undefined) setTimeout(bill, 50);
  else bill();
  const usage = existsSync("only-tokens") ? { totalTokens: 1_000_000 } : undefined;
  return { stopReason: reply === undefined ? "cancelled" : "end_turn", usage };
}

const methods = {
  initialize: () => ({
    protocolVersion: 1,
    agentCapabilities: existsSync("only-loads")
      ? { loadSession: true }
      : { sessionCapabilities: { resume: {} }, promptCapabilities: { image: true } },
  }),
  "session/new"() {
    const sessionId = randomUUID();
    appendFileSync(sessionId, "");
    return { sessionId, modes };
  },
  "session/resume"({ sessionId }) {
    if (!existsSync(sessionId)) throw { code: -32002, message: "Resource not found" };
    return { modes };
  },
  "session/load"({ sessionId }) {
    for (const text of readFileSync(sessionId, "utf8").split("\n")) {
      const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text } };
      send({ method: "session/update", params: { sessionId, update } });
    }
    return { modes };
  },
  "session/set_mode"({ modeId }) {
    mode = modeId;
    return {};
  },
  "session/prompt": (params) => prompt(params).finally(() => (mode = "auto")),
  "session/cancel"() {
    log({ cancelled: true });
    cancel();
  },
};

createInterface(process.stdin).on("line", async (line) => {
  const { id, method, params, result } = JSON.parse(line);
  if (!method) return waiting.get(id)?.(result);
  try {
    const result = await methods[method](params);
    if (id !== undefined) send({ id, result });
  } catch ({ code, message }) {
    send({ id, error: { code: Number(code) || -32603, message } });
  }
});

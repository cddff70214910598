import type { LanguageModelV3Prompt } from "@ai-sdk/provider";
import * as z from "zod";
import type { EntryOf } from "../config/entries.ts";
import * as field from "../config/fields.ts";
import { sha256, utf8 } from "../lib/bytes.ts";
import { RouseError } from "../lib/errors.ts";
import type { Completion, Task } from "../types/agent.ts";
import { ask } from "./ask.ts";
import type { AgentKind } from "./kind.ts";
import { agentSchema } from "./kind.ts";
import { providerAt } from "./models/apis.ts";
import type { TokenUsage } from "./models/usage.ts";
import { taskFor } from "./task.ts";

interface Gateway {
  url: string;
  token: string;
  agentId?: string;
}

const HOOK_PATH = "/hooks/agent";
/** What OpenClaw writes in place of an empty reply. */
const NO_RESPONSE = "No response from OpenClaw.";
/** One, and one more if a stream is refused. */
const CHAT_REQUESTS = 2;

const schema = agentSchema("openclaw", {
  url: field.url,
  token: field.secret(field.token),
  agentId: field.setting().optional(),
  mode: z.enum(["chat", "hook"]).default("chat"),
});

export const openclaw: AgentKind<EntryOf<typeof schema>> = {
  schema,
  create: (entry, app) => ({
    requests: () => (entry.mode === "chat" ? CHAT_REQUESTS : 1),
    async run(turn) {
      const task = await taskFor(app, entry, turn);
      if (entry.mode === "hook") {
        // OpenClaw deduplicates only identical bodies, so leave out the time and the silence rule.
        await runHook(entry, { ...task, instructions: entry.instructions ?? "" }, turn.signal);
        return "";
      }
      const { reply } = await chat(entry, task, turn.signal, (used) => turn.note(used));
      // The agent may have read outside text with its own tools.
      turn.noteOutsideText();
      if (reply || turn.handling.trigger !== "owner") return reply;
      // Another attempt would run OpenClaw's tools again.
      throw new RouseError("no_reply", "OpenClaw's reply was empty; see its log", { kind: "refused" });
    },
  }),
};

/** OpenClaw keeps a history for each `user`, so only the new message is sent. */
export async function chat(
  { url, token, agentId = "default" }: Gateway,
  task: Task,
  signal: AbortSignal,
  note?: (used: TokenUsage) => void,
): Promise<Completion> {
  const [{ AskAgain, callModel }, { replyOf }] = await Promise.all([
    import("./models/call.ts"),
    import("./models/response.ts"),
  ]);
  const provider = providerAt({
    api: "chat",
    baseUrl: `${url.replace(/\/+$/, "")}/v1`,
    apiKey: token,
    model: `openclaw/${agentId}`,
    parameters: { user: `rouse:${task.sessionId}` },
  });
  const prompt: LanguageModelV3Prompt = [
    { role: "system", content: task.instructions },
    { role: "user", content: [{ type: "text", text: task.text }] },
  ];
  let tokens: number | undefined;
  const count = (used: TokenUsage): void => {
    tokens = used.tokens;
    note?.(used);
  };
  for (let left = CHAT_REQUESTS - 1; ; left--) {
    try {
      const reply = replyOf(await callModel(provider, { prompt, abortSignal: signal }, count));
      return { reply: reply === NO_RESPONSE ? "" : reply, tokens };
    } catch (error) {
      if (error instanceof AskAgain && left > 0) continue;
      throw explained(error, "/v1/chat/completions", "gateway.http.endpoints.chatCompletions.enabled");
    }
  }
}

/** OpenClaw delivers the reply on its own channels, and never returns it. */
async function runHook(gateway: Gateway, task: Task, signal: AbortSignal): Promise<void> {
  const message = [task.instructions, task.text].filter(Boolean).join("\n\n");
  const body = { message, name: "Rouse", agentId: gateway.agentId, waitForCompletion: true };
  // An id may hold characters that a header cannot.
  const key = await sha256(utf8(`${task.sessionId} ${task.key}`));
  const { completion } = await ask<{ completion?: { status: string } }>(gateway.url.replace(/\/+$/, "") + HOOK_PATH, {
    method: "POST",
    headers: { authorization: `Bearer ${gateway.token}`, "content-type": "application/json", "idempotency-key": key },
    body: JSON.stringify(body),
    signal,
  }).catch((error: unknown) => Promise.reject(explained(error, HOOK_PATH, "hooks.enabled")));
  if (completion?.status !== "ok") {
    throw new RouseError("hook_failed", `OpenClaw's run ended as "${completion?.status ?? "unknown"}"; see its log`);
  }
}

function explained(error: unknown, path: string, setting: string): unknown {
  if (!(error instanceof RouseError) || error.code !== "http_404") return error;
  return new RouseError(error.code, `OpenClaw does not serve ${path} (HTTP 404)`, {
    kind: "setup",
    fix: `set ${setting} to true in OpenClaw's own config`,
  });
}

import * as z from "zod";
import type { EntryOf } from "../config/entries.ts";
import * as field from "../config/fields.ts";
import { sha256, utf8 } from "../lib/bytes.ts";
import { RouseError } from "../lib/errors.ts";
import type { Completion, Task } from "../types/agent.ts";
import { ask } from "./ask.ts";
import type { AgentKind } from "./kind.ts";
import { agentSchema } from "./kind.ts";
import { taskFor } from "./prompt.ts";

interface Gateway {
  url: string;
  token: string;
  agentId?: string;
}

const schema = agentSchema("openclaw", {
  url: field.url,
  token: field.secret(field.token),
  agentId: field.setting().optional(),
  mode: z.enum(["chat", "hook"]).default("chat"),
});

export const openclaw: AgentKind<EntryOf<typeof schema>> = {
  schema,
  create: (entry, app) => ({
    async run(turn) {
      const task = await taskFor(app, entry, turn);
      if (entry.mode === "hook") {
        // OpenClaw knows a repeat only by the same body, so the clock and the silence rule stay out of it.
        await runHook(entry, { ...task, instructions: entry.instructions ?? "" }, turn.signal);
        return "";
      }
      const { reply, tokens } = await chat(entry, task, turn.signal);
      turn.note({ tokens });
      return reply;
    },
  }),
};

/** OpenClaw keeps a history for each `user`, so only the new message is sent. */
export async function chat(gateway: Gateway, task: Task, signal: AbortSignal): Promise<Completion> {
  const { choices, usage } = await post<{
    choices?: { message?: { content?: string } }[];
    usage?: { total_tokens?: number };
  }>(gateway, "/v1/chat/completions", signal, {
    model: `openclaw/${gateway.agentId ?? "default"}`,
    user: `rouse:${task.sessionId}`,
    messages: [
      { role: "system", content: task.instructions },
      { role: "user", content: task.text },
    ],
  });
  const reply = choices?.[0]?.message?.content;
  if (typeof reply !== "string") throw new RouseError("no_reply", "OpenClaw's answer holds no reply");
  return { reply, tokens: usage?.total_tokens };
}

/** OpenClaw delivers the reply on its own channels, and never returns it. */
async function runHook(gateway: Gateway, task: Task, signal: AbortSignal): Promise<void> {
  const message = [task.instructions, task.text].filter(Boolean).join("\n\n");
  const body = { message, name: "Rouse", agentId: gateway.agentId, waitForCompletion: true };
  // An id may hold characters that a header cannot.
  const key = await sha256(utf8(`${task.sessionId} ${task.key}`));
  const { completion } = await post<{ completion?: { status: string } }>(gateway, "/hooks/agent", signal, body, {
    "idempotency-key": key,
  });
  if (completion?.status !== "ok") {
    throw new RouseError("hook_failed", `OpenClaw's run ended as "${completion?.status ?? "unknown"}"; see its log`);
  }
}

async function post<Body>(
  { url, token }: Gateway,
  path: string,
  signal: AbortSignal,
  body: object,
  headers: Record<string, string> = {},
): Promise<Body> {
  try {
    return await ask<Body>(url.replace(/\/+$/, "") + path, {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json", ...headers },
      body: JSON.stringify(body),
      signal,
    });
  } catch (error) {
    if (!(error instanceof RouseError) || error.code !== "http_404") throw error;
    const setting = path.startsWith("/hooks") ? "hooks.enabled" : "gateway.http.endpoints.chatCompletions.enabled";
    throw new RouseError(error.code, `OpenClaw does not serve ${path} (HTTP 404)`, {
      kind: "setup",
      fix: `set ${setting} to true in OpenClaw's own config`,
    });
  }
}

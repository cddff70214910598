import { setTimeout as sleep } from "node:timers/promises";
import {
  type AgentCapabilities,
  type ClientContext,
  client,
  PROTOCOL_VERSION,
  type PromptRequest,
  type PromptResponse,
  RequestError,
  type SessionModeState,
  type SessionUpdate,
} from "@agentclientprotocol/sdk";
import { NO_FILES } from "../../../agents/task.ts";
import { RouseError } from "../../../lib/errors.ts";
import { MINUTE, SECOND } from "../../../lib/time.ts";
import { withTimeout } from "../../../lib/timeout.ts";
import type { Completion, NodeTask } from "../../../types/agent.ts";
import { print } from "../../output.ts";
import type { Ask, Uplink } from "../tasks.ts";
import { AgentProcess, CHECK_COMMAND } from "./process.ts";
import { CANCELLED, Prompt } from "./prompt.ts";
import type { SavedSession } from "./saved.ts";

export interface AgentSettings {
  command: string;
  cwd: string;
  mode: string;
}

const START_TIMEOUT = 2 * MINUTE;
const CANCEL_TIMEOUT = 5 * SECOND;
const NOT_SIGNED_IN = -32000;

/** A running agent with one session. */
export class AcpAgent {
  readonly process: AgentProcess;
  readonly #agent: ClientContext;
  #capabilities: AgentCapabilities = {};
  #modes: string[] = [];
  #sessionId = "";
  #prompt: Prompt | undefined;
  /** The session's running total, in dollars. */
  #cost: number | undefined;
  /** Set between turns. An agent may name the cost of a cancelled turn only after that has ended. */
  #lastUplink: Uplink | undefined;

  constructor(
    private readonly settings: AgentSettings,
    private readonly saved: SavedSession,
  ) {
    this.process = new AgentProcess(settings.command, settings.cwd);
    this.#agent = client({ name: "rouse" })
      .onNotification("session/update", ({ params }) => this.#take(params.update))
      .onRequest(
        "session/request_permission",
        ({ params, signal }) => this.#prompt?.request(params, signal) ?? CANCELLED,
      )
      .connect(this.process.stream).agent;
  }

  /** Runs a turn. An agent that does not obey a cancel is ended. */
  async run(text: string, pictures: NodeTask["pictures"], signal: AbortSignal, uplink: Uplink): Promise<Completion> {
    let timer: NodeJS.Timeout | undefined;
    const onAbort = (): void => {
      this.#cancel();
      timer = setTimeout(() => this.process.end(), CANCEL_TIMEOUT);
    };
    signal.addEventListener("abort", onAbort);
    this.#lastUplink = undefined;
    try {
      if (!this.#sessionId) await this.#start();
      const { reply, tokens } = await this.#converse(text, pictures, signal, uplink.ask);
      return { reply, tokens, costUsd: this.#newCost() };
    } finally {
      this.#prompt = undefined;
      signal.removeEventListener("abort", onAbort);
      clearTimeout(timer);
      this.#lastUplink = uplink;
      this.#reportLateCost();
    }
  }

  async #converse(
    text: string,
    pictures: NodeTask["pictures"] = [],
    signal: AbortSignal,
    ask: Ask,
  ): Promise<Completion> {
    await this.#setMode();
    signal.throwIfAborted();
    const shown = this.#capabilities.promptCapabilities?.image ? pictures : [];
    const content = [
      { type: "text" as const, text: shown.length < pictures.length ? `${text}\n\n${NO_FILES}` : text },
      ...shown.map(({ mediaType, data }) => ({ type: "image" as const, mimeType: mediaType, data })),
    ];
    const prompt = new Prompt(this.settings.cwd, ask, () => this.#cancel());
    this.#prompt = prompt;
    const params: PromptRequest = { sessionId: this.#sessionId, prompt: content };
    const response = await this.#call<PromptResponse>(this.#agent.request("session/prompt", params));
    signal.throwIfAborted();
    // The stable protocol has no count of tokens yet, but agents send one.
    const tokens = (response as { usage?: { totalTokens?: number } }).usage?.totalTokens;
    if (prompt.ownersReply) {
      const next = await this.#converse(prompt.ownersReply, [], signal, ask);
      return { ...next, tokens: (tokens ?? 0) + (next.tokens ?? 0) || undefined };
    }
    const early = ["end_turn", "cancelled"].includes(response.stopReason) ? "" : response.stopReason;
    return {
      reply: `${prompt.answer()}${early && `\n\n(The agent stopped early: ${early.replaceAll("_", " ")}.)`}`.trim(),
      tokens,
    };
  }

  /** Whatever keeps an agent from starting is a mistake in its set-up, so the message waits and the owner is told. */
  async #start(): Promise<void> {
    try {
      await withTimeout(START_TIMEOUT, () => this.#openSession());
    } catch (thrown) {
      this.process.end();
      const { code, message, details } = RouseError.from(thrown);
      throw new RouseError(code, message, { kind: "setup", fix: details.fix ?? CHECK_COMMAND });
    }
  }

  async #openSession(): Promise<void> {
    const { agentCapabilities = {}, protocolVersion } = await this.#call(
      this.#agent.request("initialize", { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} }),
    );
    if (protocolVersion !== PROTOCOL_VERSION)
      throw new RouseError(
        "not_acp",
        `the agent speaks version ${protocolVersion} of the protocol, not ${PROTOCOL_VERSION}`,
      );
    this.#capabilities = agentCapabilities;
    const { sessionId, modes } =
      (await this.#resume()) ??
      (await this.#call(this.#agent.request("session/new", { cwd: this.settings.cwd, mcpServers: [] })));
    if (sessionId !== this.saved.read()?.sessionId) this.saved.write({ sessionId, reportedCost: 0 });
    this.#sessionId = sessionId;
    this.#modes = modes?.availableModes.map(({ id }) => id) ?? [];
  }

  /** Returns `undefined` if there is no saved session, or the agent no longer has it. */
  async #resume(): Promise<{ sessionId: string; modes?: SessionModeState | null } | undefined> {
    const sessionId = this.saved.read()?.sessionId;
    const { sessionCapabilities, loadSession } = this.#capabilities;
    const method = sessionCapabilities?.resume ? "session/resume" : loadSession ? "session/load" : undefined;
    if (!sessionId || !method) return undefined;
    try {
      const params = { sessionId, cwd: this.settings.cwd, mcpServers: [] };
      return { ...(await this.#call(this.#agent.request(method, params))), sessionId };
    } catch (thrown) {
      // Agents have no common error for a lost session, and one that never opens would block its messages for good.
      const { code, message } = RouseError.from(thrown);
      if (code !== "agent_failed") throw thrown;
      print(`Starting a new conversation, since the earlier one did not open: ${message}`);
    }
  }

  /** An agent may start in a mode that never asks, or switch to one. */
  async #setMode(): Promise<void> {
    const { mode } = this.settings;
    try {
      if (this.#modes.length > 0 && !this.#modes.includes(mode)) throw new Error("it has no such mode");
      await this.#call(this.#agent.request("session/set_mode", { sessionId: this.#sessionId, modeId: mode }));
    } catch (thrown) {
      if (this.process.hasEnded) throw thrown;
      const cause = `the agent cannot be put in the mode "${mode}", so it was not run: ${RouseError.from(thrown).message}`;
      const fix =
        this.#modes.length > 0
          ? `give --mode the one that asks first: ${this.#modes.join(", ")}`
          : "use an agent that has permission modes";
      throw new RouseError("no_mode", cause, { kind: "setup", fix });
    }
  }

  /** What the session has cost since Rouse was last told. */
  #newCost(): number | undefined {
    if (this.#cost === undefined) return undefined;
    const reported = this.saved.read()?.reportedCost ?? 0;
    if (this.#cost !== reported) this.saved.write({ sessionId: this.#sessionId, reportedCost: this.#cost });
    // A total that has fallen began again at zero in a new process.
    return this.#cost < reported ? this.#cost : this.#cost - reported;
  }

  #take(update: SessionUpdate): void {
    if (update.sessionUpdate !== "usage_update") this.#prompt?.take(update);
    else if (update.cost?.currency === "USD") {
      this.#cost = update.cost.amount;
      this.#reportLateCost();
    }
  }

  #reportLateCost(): void {
    const cost = this.#lastUplink && this.#newCost();
    if (cost) this.#lastUplink?.reportCost(cost);
  }

  #cancel(): void {
    if (this.#prompt) this.#agent.notify("session/cancel", { sessionId: this.#sessionId }).catch(() => {});
  }

  /** Waits for the agent's response. If its process ends first, throws the cause of that. */
  async #call<Response>(request: Promise<Response>): Promise<Response> {
    const { ended } = this.process;
    try {
      return await Promise.race([request, ended.then((cause) => Promise.reject(cause))]);
    } catch (thrown) {
      if (!(thrown instanceof RequestError)) {
        // The connection breaks a moment before the process says why.
        const cause = await Promise.race([ended, sleep(2 * SECOND, RouseError.from(thrown))]);
        this.process.end(cause);
        throw cause;
      }
      if (thrown.code !== NOT_SIGNED_IN) throw new RouseError("agent_failed", `the agent failed: ${thrown.message}`);
      const fix = "sign in to the agent on that computer, as the user who runs rouse connect";
      throw new RouseError("not_signed_in", `the agent is not signed in: ${thrown.message}`, { kind: "setup", fix });
    }
  }
}

import type {
  PermissionOptionKind,
  RequestPermissionRequest,
  RequestPermissionResponse,
  SessionUpdate,
  ToolCallUpdate,
} from "@agentclientprotocol/sdk";
import type { Ask } from "../tasks.ts";

/** In characters of JSON. No one reads more before they approve, and a step must hold it. */
const MAX_INPUT = 200_000;
/** The longest reply that a session keeps. */
const MAX_TEXT = 200_000;

export const CANCELLED: RequestPermissionResponse = { outcome: { outcome: "cancelled" } };

/** What is known of a call that has no input of its own is shown in its place. */
function inputOf({ rawInput, content, locations }: ToolCallUpdate): Record<string, unknown> {
  if (typeof rawInput === "object" && rawInput && !Array.isArray(rawInput) && Object.keys(rawInput).length > 0)
    return { ...rawInput };
  const known = { input: rawInput, files: locations?.map(({ path }) => path), content };
  return Object.fromEntries(Object.entries(known).filter(([, value]) => value && Object.keys(value).length > 0));
}

/** One prompt while the agent works on it: collects its answer, and passes its requests on to the owner. */
export class Prompt {
  /** What the owner wrote with a denial. */
  ownersReply: string | undefined;
  /** The last message, until a tool call follows it and makes it narration. */
  #text = "";
  #narration = "";
  #messageId: string | null | undefined;
  readonly #calls = new Map<string, ToolCallUpdate>();
  #lastRequest: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly folder: string,
    private readonly ask: Ask,
    private readonly cancel: () => void,
  ) {}

  /** An agent may end on a tool call. Its last message is then the answer, unless a request has shown it. */
  answer(): string {
    return this.#text || this.#narration;
  }

  take(update: SessionUpdate): void {
    if (update.sessionUpdate === "agent_message_chunk" && update.content.type === "text") {
      if (update.messageId !== this.#messageId) this.#text = "";
      this.#messageId = update.messageId;
      if (this.#text.length <= MAX_TEXT) this.#text += update.content.text;
    } else if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update") this.#merge(update);
  }

  /** The owner gets one request at a time, even if the agent sends several. */
  request(request: RequestPermissionRequest, signal: AbortSignal): Promise<RequestPermissionResponse> {
    const response = this.#lastRequest.then(() => this.#decide(request, signal));
    this.#lastRequest = response;
    return response;
  }

  async #decide(
    { toolCall, options }: RequestPermissionRequest,
    signal: AbortSignal,
  ): Promise<RequestPermissionResponse> {
    const choose = (wanted: PermissionOptionKind): RequestPermissionResponse => {
      const option = options.find(({ kind }) => kind === wanted);
      return option ? { outcome: { outcome: "selected", optionId: option.optionId } } : CANCELLED;
    };
    if (this.ownersReply) return CANCELLED;
    const call = this.#merge(toolCall);
    const input = inputOf(call);
    // A press approves one call, so an agent that offers only "always" is refused.
    if (choose("allow_once") === CANCELLED || JSON.stringify(input).length > MAX_INPUT) return choose("reject_once");
    const about = { kind: call.kind ?? "other", title: call.title ?? "", explanation: this.#narration };
    const answer = await this.ask({ ...about, input, folder: this.folder }, signal);
    this.#narration = "";
    this.ownersReply = answer?.reply;
    if (this.ownersReply) this.cancel();
    if (!answer || this.ownersReply) return CANCELLED;
    return choose(answer.isApproved ? "allow_once" : "reject_once");
  }

  /** An update, and so a request, need name only the fields that have changed. */
  #merge(update: ToolCallUpdate): ToolCallUpdate {
    const known = this.#calls.get(update.toolCallId);
    if (!known && this.#text) [this.#narration, this.#text] = [this.#text, ""];
    const changed = Object.entries(update).filter(([, value]) => value !== null && value !== undefined);
    const call = { ...known, ...Object.fromEntries(changed), toolCallId: update.toolCallId };
    this.#calls.set(call.toolCallId, call);
    return call;
  }
}

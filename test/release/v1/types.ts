// Uses every type and member that this release exported. It is only type-checked, and must go on passing as it is.
import {
  type Agent,
  type BusEvent,
  type Channel,
  type InboundMessage,
  type Rouse,
  RouseError,
  type RouseOptions,
  rouse,
  type Sender,
  type Skill,
  type Tool,
  type Turn,
} from "rouse";

/** Rouse hands this out, and it is still what the owner's code takes it for. */
declare function read<Type>(value: Type): void;

type Marked = { text: string; outside: [number, number][] };
type Target = { channel: string; chat?: string; thread?: string };
type Message = Record<"id" | "channel" | "peerId" | "chatId" | "text" | "timestamp", string> & { raw: unknown };

declare const ownMessage: Message;
const message: InboundMessage = ownMessage;
read<Message>(message);

function readHandling(handling: Turn["handling"]): void {
  read<string>(handling.trigger);
  read<(string | undefined)[]>([handling.agent, handling.digest, handling.replaces, handling.quoted]);
  read<(string[] | undefined)[]>([handling.skills, handling.warnings, handling.chain]);
  read<string | (string | Target)[] | undefined>(handling.replyTo);
  read<Marked["outside"] | undefined>(handling.outside);
}

const shout: Agent = { run: async (turn) => turn.prompt.text.toUpperCase() };
const thorough: Agent = {
  async run(turn: Turn) {
    read<Message>(turn.message);
    readHandling(turn.handling);
    read<Marked>(turn.prompt);
    read<Target[]>(turn.targets.map(({ channel, chat, thread }) => ({ channel, chat, thread })));
    read<string>(turn.key);
    read<{ prompt: Marked; reply: Marked }[]>(turn.history());
    read<AbortSignal>(turn.signal);
    read<number>(await turn.once("write", async () => 1));
    turn.emit("own:event", { count: 1 });
    turn.note({ tokens: 1 });
    turn.note({ toolCall: { name: "roll" } });
    turn.note({ toolCall: { name: "roll", error: "it fell off" } });
    return { text: "reply", outside: [[0, 5]] };
  },
  requests(handling) {
    readHandling(handling);
    return 2;
  },
};

const roll: Tool = { description: "Roll.", input: { type: "object" }, run: async (input: unknown) => ({ input }) };
const dice: Skill = { open: async () => ({ tools: { roll } }) };
const closing: Skill = {
  async open({ turn, fetch }) {
    read<Turn>(turn);
    read<Response>(await fetch("https://dice.example", { method: "POST" }));
    return { tools: {}, close: async () => {} };
  },
};

const plain: Channel = { send: async () => {} };
const pager: Channel = {
  split(reply) {
    read<Marked>(reply);
    return [reply.text];
  },
  async send({ id, sessionId, text, target, signal }) {
    read<string[]>([id, sessionId, text]);
    read<Target>({ channel: target.channel, chat: target.chat, thread: target.thread });
    read<AbortSignal>(signal);
  },
  timeoutMs: 1000,
  unsafeToRepeat: true,
};

const bare: Sender = { proofs: [{ header: "X-Signature" }] };
const byContent: Sender = { proofs: [{ token: "path" }], id: "content" };
const shop: Sender = {
  proofs: [
    { header: "A", prefix: "v1=", hash: "sha1", encoding: "hex", separator: ",", timestamp: { item: "t=" } },
    { header: "B", hash: "sha256", encoding: "base64", timestamp: { header: "T" }, idHeader: "I", base64Key: true },
    { header: "C", hash: "sha512", formField: "payload", preamble: ({ id, timestamp }) => id.concat(timestamp) },
    { token: "header", header: "D" },
    { token: "authorization", header: "Authorization" },
  ],
  id: [{ header: "X-Id" }, { field: "order" }],
  event: [
    ({ headers, body, payload }) => {
      read<[Uint8Array, unknown]>([body, payload]);
      return headers.get("X-Event") ?? undefined;
    },
  ],
  action: [{ field: "action" }],
  pings: ["ping"],
  sentAt: { field: "sentAt", toleranceMs: 1000 },
  challenge: (headers, secret) => (headers.has("X-Ask") ? Promise.resolve(new Response(secret)) : undefined),
  handshake: (payload: unknown) => (payload ? { ok: true } : undefined),
  setup: "Enter the URL.",
};

for (const kind of ["unavailable", "setup", "budget", "failed", "refused"] as const) {
  read<Error>(new RouseError("code", "message", { kind, status: 503, retryAfterMs: 1000, fix: "wait" }));
}
const error: RouseError = RouseError.from(new RouseError("code", "message") as unknown);
read<string[]>([error.code, error.message]);
read<(string | undefined)[]>([error.details.kind, error.details.fix]);
read<(number | undefined)[]>([error.details.status, error.details.retryAfterMs]);

const options: RouseOptions = {
  config: "{}",
  agents: { shout, thorough },
  skills: { dice, closing },
  channels: { plain, pager },
  senders: { bare, byContent, shop },
};
const app: Rouse = rouse(options);
read<object[]>([app.worker, app.Session, app.Scheduler, app.Mailbox, app.EventBus, app.Budget, app.NodeLink]);

read<Promise<void>>(app.eventBus.emit("own:event", { count: 1 }));
app.eventBus.on("own:*", async (event: BusEvent, bus) => {
  read<string[]>([event.id, event.name, event.timestamp]);
  read<Record<string, unknown>>(event.data);
  await bus.emit("own:echo", event.data);
});
app.eventBus.on("message:dead", ({ data }, bus) => bus.emit("pager:missed", { text: data.text }));
for (const name of ["message:done", "message:silent", "message:skipped", "message:dead"] as const) {
  app.eventBus.on(name, ({ data }) => {
    read<string[]>([data.sessionId, data.messageId, data.trigger, data.text, ...data.channels]);
    read<(string | undefined)[]>([data.error, data.reply, data.agent]);
    read<number[]>([data.durationMs, data.tokens]);
  });
}
for (const name of ["problem:opened", "problem:closed"] as const) {
  app.eventBus.on(name, ({ data }) => read<string[]>([data.subject, data.cause]));
}
for (const name of ["node:connected", "node:disconnected"] as const) {
  app.eventBus.on(name, (event: BusEvent<{ node: string }>) => read<string>(event.data.node));
}
app.eventBus.on("skill:gmail:archive_completed", ({ data }) => {
  read<[string, number, string]>([data.sessionId, data.count, data.timestamp]);
});

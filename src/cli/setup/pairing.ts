import { randomBytes } from "node:crypto";
import { JsonArrayNode, type JsonObjectNode } from "@croct/json5-parser";
import { USER_IDS } from "../../channels/listening.ts";
import { RouseError } from "../../lib/errors.ts";
import { MINUTE } from "../../lib/time.ts";
import type { Receiver } from "../listen/receiver.ts";
import { print } from "../output.ts";
import type { Draft } from "./draft.ts";
import { inline, removeItem } from "./json5.ts";
import type { Service } from "./types.ts";

const MINUTES = 10;

/** A person's message to the bot in a private chat. */
export interface PrivateMessage {
  user: string;
  chat: string;
  text: string;
  name?: string;
}

interface Pairing {
  /** Tells the owner how to send the code. */
  invite(code: string): string;
  /** Does what must come before listening, and gives the function that listens. */
  connect(): Promise<(receiver: Receiver) => Promise<void>>;
  read(update: unknown): PrivateMessage | undefined;
  /** Whether this is a private chat that the bot does not have, as after a change of bot. */
  lacks(chat: string): Promise<boolean>;
}

/** Waits for a new random code. The first person to send it is the owner, and all other messages are dropped. */
async function pair({ connect, invite, read }: Pairing): Promise<PrivateMessage> {
  const listen = await connect();
  const code = randomBytes(8).toString("hex");
  const listening = new AbortController();
  const expired = new RouseError("code_expired", `nobody sent the code within ${MINUTES} minutes`, {
    fix: "run `npx rouse setup` for a new one",
  });
  const timer = setTimeout(() => listening.abort(expired), MINUTES * MINUTE);
  let owner: PrivateMessage | undefined;
  print(`\n${invite(code)}\n\nWaiting for you. The code works once, for ${MINUTES} minutes. Do not share it.`);
  await listen({
    signal: listening.signal,
    async take(update) {
      const message = read(update);
      if (!message?.text.toLowerCase().split(/\W+/).includes(code)) return;
      owner ??= message;
      listening.abort();
    },
    report(failure) {
      if (failure?.details.kind === "setup") listening.abort(failure);
      else if (failure) print(`Still trying: ${failure.message}.`);
    },
  });
  clearTimeout(timer);
  if (!owner) throw listening.signal.reason;
  print(`The owner is ${owner.name ? `${owner.name} (${owner.user})` : owner.user}.`);
  return owner;
}

/**
 * Pairs an owner, unless the channel has owners, each is an id, and the bot has their chat. Ids stay, and a username,
 * which matches nobody, goes. `chatKey` is the channel's key for where it posts.
 */
export async function ensureOwner(
  draft: Draft,
  entry: JsonObjectNode,
  chatKey: string,
  pairing: Pairing,
): Promise<void> {
  const { pattern } = USER_IDS[entry.toJSON().type as Service];
  const isId = (owner: unknown): boolean => pattern.test(draft.fill(owner) ?? "");
  const written = entry.has("owners") && entry.get("owners");
  const owners = written instanceof JsonArrayNode ? written : undefined;
  const postsTo = draft.setting(entry, chatKey);
  const needsChat = !postsTo || (await pairing.lacks(postsTo));
  if (!needsChat && owners?.elements.length && owners.toJSON().every(isId)) return;

  const { user, chat } = await pair(pairing);
  if (needsChat && chat !== postsTo) entry.set(chatKey, chat);
  if (!owners) return entry.set("owners", inline([user]));
  if (!owners.toJSON().some((owner) => draft.fill(owner) === user)) owners.push(user);
  for (const [index, owner] of [...owners.toJSON().entries()].reverse()) if (!isId(owner)) removeItem(owners, index);
}

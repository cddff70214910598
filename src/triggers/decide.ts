import type { Handling } from "../types/message.ts";
import { render } from "./template.ts";

export interface Trigger {
  messageTemplate?: string;
  sessionId?: string;
  agent?: string;
  replyTo?: string | string[];
  digest?: string;
  skills?: string[];
}

export interface Source {
  /** Such as `webhook:github`. Also the default session. */
  key: string;
  defaultTemplate: string;
  scope: object;
}

export interface Composed {
  chatId: string;
  text: string;
  handling: Handling;
}

const MAX_SESSION_ID = 128;

/** Turns something that came from outside into a message's text, session and handling. */
export function compose(trigger: Trigger, { key, defaultTemplate, scope }: Source): Composed {
  const { text, outside, warnings } = render(trigger.messageTemplate ?? defaultTemplate, scope);
  const session = render(trigger.sessionId ?? key, scope);
  const { agent, replyTo, digest, skills = [] } = trigger;
  warnings.push(...session.warnings.map((warning) => `sessionId: ${warning}`));
  return {
    chatId: session.outside.length > 0 ? tame(session.text) : session.text,
    text,
    handling: { trigger: key, agent, replyTo, digest, skills, outside, warnings },
  };
}

/** Keeps an id that a sender filled in short and printable. The checksum keeps different ones apart. */
function tame(id: string): string {
  if (id.length <= MAX_SESSION_ID && !/\p{C}/u.test(id)) return id;
  let checksum = 0x811c9dc5;
  for (let at = 0; at < id.length; at++) checksum = Math.imul(checksum ^ id.charCodeAt(at), 0x01000193);
  const suffix = `~${(checksum >>> 0).toString(16).padStart(8, "0")}`;
  return id.slice(0, MAX_SESSION_ID - suffix.length).replace(/\p{C}/gu, "_") + suffix;
}

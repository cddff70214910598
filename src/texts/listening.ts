import type { Strangers } from "../types/listening.ts";
import { counted, nameOf } from "./names.ts";

export const lostMessageText = (channel: string, cause: string): string =>
  `Rouse could not store a message from ${nameOf(`channel:${channel}`)}, so it gets no answer. If it was yours, please send it again.\nCause: ${cause}`;

export const strangersText = ({ count, lastUser }: Strangers): string =>
  `ignored ${counted(count, "message")} from people who are not in "owners", the last from the id ${lastUser}`;

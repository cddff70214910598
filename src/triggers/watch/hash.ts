import { sha256, utf8 } from "../../lib/bytes.ts";

/** 52 bits: short enough to keep many, and long enough that none of them meet. */
export const hashOf = async (text: string): Promise<string> => (await sha256(utf8(text))).slice(0, 13);

import { sha256, utf8 } from "../../lib/bytes.ts";

/** 52 bits: short enough to store many, and long enough to avoid collisions. */
export const hashOf = async (text: string): Promise<string> => (await sha256(utf8(text))).slice(0, 13);

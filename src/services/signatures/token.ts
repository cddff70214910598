import { sha256, utf8 } from "../../lib/bytes.ts";

export function bearerToken(request: Request): string | undefined {
  return /^Bearer +(.+)$/i.exec(request.headers.get("authorization") ?? "")?.[1];
}

/** Compares hashes, so that the time taken says nothing of the secret. */
export async function sameSecret(a: string, b: string): Promise<boolean> {
  return a !== "" && (await sha256(utf8(a))) === (await sha256(utf8(b)));
}

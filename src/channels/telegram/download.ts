import { errorOf, fileIn, open, request } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import type { Download } from "../../types/file.ts";
import { withJson } from "../post.ts";
import type { TelegramEntry } from "./schema.ts";
import { botUrl, methodUrl } from "./send.ts";

export async function downloadFromTelegram(
  entry: TelegramEntry,
  fileId: string,
  { fetch, signal, maxBytes }: Download,
): Promise<string> {
  const headers = { "content-type": "application/json" };
  const init = { method: "POST", headers, body: JSON.stringify({ file_id: fileId }), signal };
  const answer = await request(methodUrl(entry, "getFile"), init, fetch);
  const { result, description = "" } = withJson<{ result: { file_path?: string }; description: string }>(answer).body;
  if (answer.status === 400)
    throw new RouseError(description.includes("too big") ? "answer_too_large" : "file_gone", description, {
      kind: "refused",
    });
  if (!result?.file_path) throw errorOf(answer);
  return fileIn(await open(botUrl(entry, `file/bot${entry.token}/${result.file_path}`), { signal, maxBytes }, fetch));
}

import { listenerOf } from "../../channels/index.ts";
import { usable } from "../../config/entries.ts";
import { entriesOf } from "../../config/file.ts";
import { RouseError } from "../../lib/errors.ts";
import { accountList } from "../../services/gmail/account.ts";
import { downloadAttachment } from "../../services/gmail/attachments.ts";
import { GmailClient } from "../../services/gmail/client.ts";
import type { App } from "../../types/app.ts";
import type { Download, FileRef } from "../../types/file.ts";

export const MAX_BYTES = 10 * 1024 * 1024;
export const TOO_LARGE = "it is too large: a turn takes 10 MB of files in all";
export const WEB_PAGE = "a web page came in its place, as when a token may not read files";

/** In base64. */
export async function downloadFile({ config }: App, file: FileRef, limits: Download): Promise<string> {
  if ("mail" in file) {
    const account = usable(entriesOf(config, accountList), "gmail", file.account);
    return downloadAttachment(new GmailClient(account, limits.fetch), file.mail, file.ref, limits.maxBytes);
  }
  const listener = listenerOf(usable(config.channels, "channel", file.channel));
  if (!listener) throw new RouseError("not_listening", "its channel no longer listens");
  return listener.download(file.ref, limits);
}

/** Why a download failed. By the code alone, since the message can quote the service. */
export function reasonFor(error: unknown): string {
  const { code } = RouseError.from(error);
  if (code === "answer_too_large") return TOO_LARGE;
  if (code === "login_page") return WEB_PAGE;
  return /^(http_(404|410)|file_gone)$/.test(code) ? "it is gone" : `it could not be fetched (${code})`;
}

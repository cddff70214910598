import type { IRequest } from "itty-router";
import { usable } from "../../config/entries.ts";
import { entriesOf } from "../../config/file.ts";
import { readJson } from "../../lib/body.ts";
import { fromBase64 } from "../../lib/bytes.ts";
import { RouseError } from "../../lib/errors.ts";
import type { App } from "../../types/app.ts";
import type { Push } from "../../types/objects.ts";
import { recordRefusal } from "../arrivals/record.ts";
import { gmailList } from "./schema.ts";
import { verifyPush } from "./verify.ts";

const MAX_PUSH_BYTES = 64 * 1024;

/** POST /gmail/:id. Pub/Sub resends whatever is not acknowledged, so even a useless push gets its 200. */
export async function receivePush(request: IRequest, app: App): Promise<object> {
  const { id = "" } = request.params;
  const entries = entriesOf(app.config, gmailList);
  if (!entries.some((entry) => entry.id === id && entry.enabled && entry.pushServiceAccount !== undefined)) {
    throw new RouseError("not_found", "no Gmail account with this id takes pushes", { status: 404 });
  }
  await verifyPush(usable(entries, "gmail", id), request).catch((error: unknown) => {
    // The error itself may quote the token.
    const { status = 500 } = RouseError.from(error).details;
    if (status < 500) recordRefusal(app, `gmail:${id}`, "a push had no valid token of pushServiceAccount");
    throw error;
  });
  return app.object("mailbox", id).notify(await readPush(request).catch(() => undefined));
}

async function readPush(request: Request): Promise<Push | undefined> {
  const body = (await readJson(request, MAX_PUSH_BYTES)) as { message?: { data: string } };
  // A subscription that unwraps payloads sends the inner JSON alone.
  const push = body.message ? JSON.parse(new TextDecoder().decode(fromBase64(body.message.data))) : body;
  const historyId = String(push.historyId);
  if (typeof push.emailAddress !== "string" || !/^\d{1,20}$/.test(historyId)) return undefined;
  return { emailAddress: push.emailAddress, historyId };
}

import { RouseError } from "../lib/errors.ts";

export function requireWebSocket(request: Request, advice = ""): void {
  if (request.headers.get("upgrade")?.toLowerCase() === "websocket") return;
  throw new RouseError("upgrade_required", `this route takes a WebSocket${advice}`, { status: 426 });
}

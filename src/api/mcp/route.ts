import type { App } from "../../types/app.ts";
import { requireAssistant } from "../auth.ts";

export async function serveMcp(request: Request, app: App): Promise<Response> {
  await requireAssistant(request, app);
  // The official server is large, so it loads on first use.
  return (await import("./server.ts")).answer(request, app);
}

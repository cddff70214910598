import type { App } from "../../types/app.ts";
import type { Carried, McpObject } from "../../types/mcp.ts";

/** Answers `/mcp`. Loading the official server takes more CPU time than the Free plan gives a Worker. */
export class McpServer implements McpObject {
  constructor(private readonly app: App) {}

  async answer({ url, ...init }: Carried & { url: string; method: string }): Promise<Carried & { status: number }> {
    const { answer } = await import("./server.ts");
    const response = await answer(new Request(url, init), this.app);
    return { status: response.status, headers: [...response.headers], body: (await response.text()) || undefined };
  }
}

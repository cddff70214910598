/** A request to `/mcp` or its response, in a form that can pass between objects. */
export interface Carried {
  headers: [string, string][];
  body?: string;
}

export interface McpObject {
  answer(request: Carried & { url: string; method: string }): Promise<Carried & { status: number }>;
}

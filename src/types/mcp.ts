/** A request to `/mcp` or its answer, as it travels to and from an object. */
export interface Carried {
  headers: [string, string][];
  body?: string;
}

export interface McpObject {
  answer(request: Carried & { url: string; method: string }): Promise<Carried & { status: number }>;
}

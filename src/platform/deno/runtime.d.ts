// The few Deno APIs that this host uses.
declare const Deno: {
  serve(
    options: { hostname: string; port: number; onListen(address: { port: number }): void },
    handler: (request: Request) => Promise<Response>,
  ): unknown;
  upgradeWebSocket(request: Request, options: { protocol?: string }): { socket: WebSocket; response: Response };
};

declare module "node:sqlite" {
  export interface StatementSync {
    all(...values: (string | number | null)[]): unknown[];
  }
  export class DatabaseSync {
    constructor(path: string);
    exec(statements: string): void;
    prepare(query: string): StatementSync;
    close(): void;
  }
}

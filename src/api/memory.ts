import type { Route } from "../types/route.ts";

export const memoryRoutes: Route[] = [
  { method: "get", path: "/api/memory", handle: (_, app) => app.object("memory").list() },
  {
    method: "delete",
    path: "/api/memory/:id",
    handle: ({ params }, app) => app.object("memory").remove(params.id ?? ""),
  },
  {
    method: "post",
    path: "/api/memory/:id/trust",
    handle: ({ params }, app) => app.object("memory").trust(params.id ?? ""),
  },
];

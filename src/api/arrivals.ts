import type { Route } from "../types/route.ts";

export const arrivalRoutes: Route[] = [];

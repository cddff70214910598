import type { BusEvent } from "../../src/types/event.ts";
import type { Rouse } from "./rouse.ts";

export const emit = (rouse: Rouse, name: string, data?: unknown) => rouse.api("POST", "/api/events", { name, data });
export const named = async (rouse: Rouse, name: string): Promise<BusEvent[]> =>
  (await rouse.api("GET", `/api/events?name=${name}&limit=200`)).events;

import type { ObjectHost } from "../../platform/types.ts";
import type { App } from "../../types/app.ts";
import type { ArrivalsObject } from "../../types/arrivals.ts";

export class Arrivals implements ArrivalsObject {
  constructor(
    readonly host: ObjectHost,
    readonly app: App,
  ) {}

  async tick(): Promise<void> {}
}

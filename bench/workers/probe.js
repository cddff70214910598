// Rouse's own entry, which also counts the rows that its objects read. Only workerd's cursors know that.
import * as rouse from "../../src/index.ts";
import { without } from "./without.js";

let rowsRead = 0;

const counting = (ObjectClass) =>
  class extends ObjectClass {
    constructor(context, env) {
      super(context, env);
      const { sql } = context.storage;
      const exec = sql.exec.bind(sql);
      sql.exec = (...args) => {
        const cursor = exec(...args);
        const rows = cursor.toArray();
        rowsRead += cursor.rowsRead;
        return { toArray: () => rows };
      };
    }
  };

export default {
  ...rouse.default,
  fetch: (request, env, context) =>
    request.url.endsWith("/rows-read")
      ? Response.json(rowsRead)
      : rouse.default.fetch(request, without(request, env), context),
};

export const Session = counting(rouse.Session);
export const Scheduler = counting(rouse.Scheduler);
export const EventBus = counting(rouse.EventBus);
export const Budget = counting(rouse.Budget);
export const { Mailbox, NodeLink } = rouse;

// Runs in workerd, after `evaluate` (Rouse's bundle as a function) and `FIRST` (the first test's settings). It gives
// each test a fresh Rouse with empty storage, without the cost of a new process.
import * as workers from "cloudflare:workers";
import * as asyncHooks from "node:async_hooks";
import unsafe from "workerd:unsafe";

const original = { fetch, Date };
const originalNow = Date.now;
let current;

/** KV outlives the objects, so each test gets keys of its own. */
const withPrefix = (kv, prefix) => ({
  get: (key) => kv.get(prefix + key),
  put: (key, ...rest) => kv.put(prefix + key, ...rest),
});

function open({ id, config, state, env: secrets }) {
  // The instrumented host replaces these.
  Object.assign(globalThis, original).Date.now = originalNow;
  const env = { ...workers.env, ...secrets, SEEN: withPrefix(workers.env.SEEN, id) };
  const log = { ...console };
  const builtIns = { "cloudflare:workers": { ...workers, env }, "node:async_hooks": asyncHooks };
  const module = {};
  evaluate(module, (name) => builtIns[name], log, config, state);
  current = { exports: module.exports, env, log };
}

async function close() {
  // Work that the test left behind must not reach the next test's objects, nor complain of that.
  for (const level of Object.keys(current.log)) current.log[level] = () => {};
  for (const binding of Object.keys(current.env)) delete current.env[binding];
  await unsafe.deleteAllDurableObjects();
}

open(FIRST);

export default {
  async fetch(request, _, context) {
    const { pathname } = new URL(request.url);
    if (pathname === "/__test/open") open(await request.json());
    else if (pathname === "/__test/close") await close();
    else return current.exports.default.fetch(request, current.env, context);
    return Response.json(null);
  },
  scheduled: (controller, _, context) => current.exports.default.scheduled(controller, current.env, context),
};

const classOf = (name) =>
  class extends workers.DurableObject {
    constructor(context, env) {
      super(context, env);
      // biome-ignore lint/correctness/noConstructorReturn: workerd keeps this class, and each test has its own.
      return new current.exports[name](context, current.env);
    }
  };

export const Session = classOf("Session");
export const Scheduler = classOf("Scheduler");
export const Mailbox = classOf("Mailbox");
export const EventBus = classOf("EventBus");
export const Budget = classOf("Budget");
export const NodeLink = classOf("NodeLink");

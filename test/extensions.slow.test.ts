import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startAsking } from "./approvals/support.ts";
import { scriptedModel } from "./stand-ins/model.ts";
import { startRouse } from "./support/rouse.ts";

const WITH_OPTIONS = `
import { rouse, RouseError } from "rouse";
import config from "../openclaw.json";

class Echo {
  #calls = 0;
  async run({ options }) {
    options.calls = (options.calls ?? 0) + 1;
    return JSON.stringify([options, ++this.#calls > 0]);
  }
}
const vault = {
  async open({ options }) {
    throw new Error("the key " + options.key + " of " + options.name + " has " + options.key.length + " characters");
  },
};
const pager = {
  async send({ options }) {
    throw new RouseError("pager", options.team + " refused " + options.key, { kind: "refused" });
  },
  buttons: {
    ask: async ({ options }) => ({ chat: options.team, postId: "1" }),
    async close() {},
  },
};
const app = rouse({ config, agents: { echo: new Echo() }, skills: { vault }, channels: { pager } });
export default app.worker;
export const { Session, Scheduler, Mailbox, EventBus, Budget, NodeLink } = app;
`;

test("custom code gets its entry's options, whose secrets are filled in and hidden in errors", async () => {
  const entry = join(process.env.ROUSE_TEST_DIR, `${randomUUID()}.ts`);
  writeFileSync(entry, WITH_OPTIONS);
  const model = await scriptedModel(["ok"]);
  const config = {
    agents: [
      { id: "echo", type: "custom", options: { list: [1, null, { auth: "Bearer ${KEY}" }] } },
      { ...model.agent, skills: ["vault"] },
      { id: "lacking", type: "custom", options: "${UNSET}" },
    ],
    skills: [{ id: "vault", type: "custom", options: { key: "${KEY}", name: "home" } }],
    channels: [{ id: "pager", type: "custom", options: { team: "ops", key: "${KEY}" } }],
    sessions: [{ id: "other", agent: "assistant" }],
    cron: [{ id: "page", schedule: "0 0 1 1 *", message: "Hello" }],
    alertTo: [],
  };
  const rouse = await startRouse(config, { entry, env: { KEY: 'k"ey-12345' } });
  await Promise.all([rouse.send("one"), rouse.send("two"), rouse.send("three", "other")]);

  const handed = [{ list: [1, null, { auth: 'Bearer k"ey-12345' }], calls: 1 }, true];
  expect((await rouse.ended("main", 2)).map(({ reply }) => JSON.parse(reply))).toEqual([handed, handed]);
  const [{ toolCalls }] = await rouse.ended("other");
  expect(toolCalls).toEqual([{ name: "vault", error: "the key [secret] of home has 10 characters" }]);
  await rouse.api("POST", "/api/cron/page/trigger");
  expect(await rouse.ended("cron:page")).toMatchObject([{ error: expect.stringContaining("ops refused [secret]") }]);
  const { agents } = await rouse.api("GET", "/api/status");
  expect(agents[2]).toMatchObject({ state: "off", cause: "UNSET is not set" });
});

test("a custom channel's buttons get its options too", async () => {
  const entry = join(process.env.ROUSE_TEST_DIR, `${randomUUID()}.ts`);
  writeFileSync(entry, WITH_OPTIONS);
  const channels = [{ id: "pager", type: "custom", options: { team: "ops" } }];
  const { rouse } = await startAsking({ channels }, {}, { entry });
  await rouse.send("milk");
  expect(await rouse.ended("rouse:approvals")).toMatchObject([{ deliveries: [{ status: "sent", sentTo: "ops" }] }]);
});

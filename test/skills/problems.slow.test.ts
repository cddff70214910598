import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { hook } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

test("a memory that cannot open is a problem until it opens again, or nothing lists it", async () => {
  const model = await scriptedModel(["ok"]);
  const rouse = await startRouse({ agents: [{ ...model.agent, skills: ["memory"] }] });
  const isOpen = async () =>
    (await rouse.api("GET", "/api/status")).problems.some(({ subject }) => subject === "skill:memory");
  for (const isBroken of [true, false, true]) {
    await rouse.faults(isBroken ? { storage: "Budget memory:main" } : {});
    await rouse.send("Hello");
    await until(async () => (await isOpen()) === isBroken);
  }
  for (const skills of [["memory"], []]) {
    await rouse.restart({ config: { agents: [model.agent], webhooks: [hook("in", { skills })] } });
    await rouse.tick();
    expect(await isOpen()).toBe(skills.length > 0);
  }
});

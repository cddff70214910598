import { expect, test } from "vitest";
import { add, startPlanned } from "./support.ts";

test("a job loses the skills that its maker loses", async () => {
  const maker = (id, skills = ["cron", "shop"]) => ({ id, schedule: "0 8 1 1 *", message: "Plan", skills });
  const { rouse, config, model, owner, run } = await startPlanned({ cron: [maker("filed")] });
  await rouse.api("POST", "/api/cron", maker("stored"));
  await rouse.api("POST", "/api/cron", { ...maker("plain"), skills: undefined });
  const ids = ["filed", "stored", "plain"];
  for (const id of ids) await run(id, [add(`by-${id}`)]);
  await owner([add("by-owner")]);
  const skills = async () => {
    const found = [];
    for (const id of [...ids, "owner"]) {
      await run(`by-${id}`);
      found.push([...new Set(model.calls.at(-1).tools.map((name) => name.split("_")[0]))].sort().join());
    }
    return found;
  };
  expect(await skills()).toEqual(["cron,shop", "cron,shop", "cron,memory,shop", "cron,memory,shop"]);
  const agents = [{ ...model.agent, skills: ["cron"] }];
  await rouse.restart({ config: { ...config, agents, cron: [maker("filed", ["cron", "memory"])] } });
  await rouse.api("PATCH", "/api/cron/stored", { skills: ["cron", "memory"] });
  expect(await skills()).toEqual(["cron", "cron", "cron", "cron"]);
  await rouse.restart({ config: { ...config, agents, cron: [] } });
  for (const id of ["stored", "plain"]) await rouse.api("DELETE", `/api/cron/${id}`);
  expect(await skills()).toEqual(["", "", "", "cron"]);
});

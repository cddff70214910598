import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { startRouse, until } from "../support/rouse.ts";
import { decide, requests, shop } from "./support.ts";

test("a message that waits for the budget still wakes after a decided turn has gone ahead of it", async () => {
  const service = await shop();
  const model = await scriptedModel([service.write("a"), "Left it.", "Hello."]);
  const agent = { ...model.agent, skills: ["shop"], approve: ["shop_req*"], budget: { turnsPerDay: 1 } };
  const rouse = await startRouse({ agents: [agent], skills: [service.skill] }, { now: "2027-01-05T12:00:00Z" });
  await rouse.send("write");
  const [request] = await requests(rouse);
  await rouse.send("later");
  await until(async () => (await rouse.messages())[1].error?.includes("budget"));
  await decide(rouse, request, false);
  await rouse.ended();
  await rouse.advance(86_400_000);
  expect((await rouse.messages()).map(({ reply }) => reply)).toEqual(["Left it.", "Hello."]);
});

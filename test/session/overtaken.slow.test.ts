import { expect, test } from "vitest";
import { gate, receiver } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

test("a write that ends during a later attempt is kept, and leaves that attempt alone", async () => {
  const [writing, answering] = [gate(), gate()];
  const service = await receiver("service", ({ text }) => {
    if (text === "ready?") return service.posts.length === 1 && new Response("no");
    return (text === "write" ? writing : answering).opened;
  });
  const rouse = await startRouse(
    { agents: [{ id: "hasty", type: "custom" }] },
    { entry: "test/support/own-agents.ts" },
  );
  await rouse.send(service.channel.url);
  await until(() => service.posts.some(({ text }) => text === "answer"));
  writing.open();
  await until(async () => (await rouse.messages())[0].tokens === 7);
  await rouse.restart();
  answering.open();
  expect(await rouse.ended()).toMatchObject([{ status: "done", reply: "written" }]);
  expect(service.posts.filter(({ text }) => text === "write")).toHaveLength(1);
});

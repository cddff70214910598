import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

test("a write that is redirected counts as completed only after a 302 or 303", async () => {
  const statuses = [300, 301, 302, 303, 307, 308];
  const { url } = await listen(
    async (request) => new Response(null, { status: Number(await request.text()), headers: { location: "/new" } }),
  );
  const calls = statuses.map((status) => ({ tool: "web_request", input: { method: "POST", url, body: `${status}` } }));
  const model = await scriptedModel([calls, "Done."]);
  const rouse = await startRouse({
    agents: [{ ...model.agent, skills: ["web"] }],
    skills: [{ id: "web", type: "fetch", hosts: [new URL(url).host], methods: ["POST"] }],
  });
  await rouse.send("Go");
  const [{ toolCalls }] = await rouse.ended();
  expect(statuses.filter((_, at) => !toolCalls[at].error)).toEqual([302, 303]);
  expect(model.calls[1].results.at(-1)).toMatch(/HTTP 308: the request was not carried out.*\/new/);
  const { events } = await until(() =>
    rouse.api("GET", "/api/stats").then((stats) => stats.events["message:done"] && stats),
  );
  expect(events["skill:web:request_completed"].times).toBe(2);
});

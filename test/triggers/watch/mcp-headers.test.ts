import { expect, test } from "vitest";
import { z } from "zod";
import { incidentServer, PUBLIC_URL } from "../../stand-ins/mcp-events.ts";
import { startRouse, until } from "../../support/rouse.ts";
import { only } from "./following.ts";

const marked = (schema, name) => schema.meta({ "x-mcp-header": name });
const inputSchema = z.object({
  region: marked(z.string(), "Region"),
  city: marked(z.string(), "City"),
  padded: marked(z.string(), "Padded"),
  unset: marked(z.string(), "Unset").optional(),
  filter: z.object({ level: marked(z.int(), "Level"), open: marked(z.boolean(), "Open") }),
});
const given = { region: "eu west", city: "Köln", padded: " a ", filter: { level: 0, open: false } };

test("arguments marked x-mcp-header are repeated as headers, to poll, subscribe and unsubscribe", async () => {
  const modes = ["poll", "webhook"];
  const types = Object.fromEntries(modes.map((mode) => [mode, { ...only(mode), inputSchema }]));
  const server = await incidentServer("token-of-incidents", types);
  const headers = { authorization: "Bearer token-of-incidents" };
  const watches = modes.map((id) => ({ id, type: "mcp", url: server.url, event: id, headers, arguments: given }));
  const rouse = await startRouse({ url: PUBLIC_URL, watches });
  server.relayTo = rouse.url;
  await rouse.tick();
  await rouse.advance(0);
  for (const id of modes) {
    await rouse.api("POST", `/api/watches/${id}/check`);
    await server.emit(id, "down");
    await rouse.api("POST", `/api/watches/${id}/check`);
    expect(await rouse.ended(`watch:${id}`)).toMatchObject([{ raw: { item: { title: "down" } } }]);
  }

  await rouse.restart({ config: { url: PUBLIC_URL, watches: watches.map((watch) => ({ ...watch, enabled: false })) } });
  await rouse.tick();
  await until(async () => (await server.subscriptions("webhook")).length === 0);
});

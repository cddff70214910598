import { onTestFinished, vi } from "vitest";
import { incidentServer, PUBLIC_URL } from "../../stand-ins/mcp-events.ts";
import { receiver } from "../../support/receiver.ts";
import { startRouse } from "../../support/rouse.ts";

export const only = (mode) => ({ delivery: { poll: false, push: false, webhook: false, [mode]: undefined } });

/** An MCP server with these types of event, and a Rouse that has begun to follow each. */
export async function following(types, { top = { url: PUBLIC_URL }, options, more = () => [] } = {}) {
  const server = await incidentServer("token-of-incidents", types, options);
  const headers = { authorization: "Bearer token-of-incidents" };
  const entry = (id) => ({
    id,
    type: "mcp",
    url: server.url,
    event: id,
    headers,
    messageTemplate: "{item.title}",
    replyTo: [],
  });
  const out = await receiver();
  const config = { ...top, channels: [out.channel], watches: [...Object.keys(types).map(entry), ...more(entry)] };
  const rouse = await startRouse(config);
  server.relayTo = rouse.url;

  // The server's clock keeps up with the Worker's, or its signatures would be too old.
  let offset = 0;
  const realNow = Date.now;
  const clock = vi.spyOn(Date, "now").mockImplementation(() => realNow() + offset);
  onTestFinished(() => clock.mockRestore());
  async function advance(ms) {
    offset += ms;
    await rouse.advance(ms);
    await server.settled();
  }
  await rouse.tick();
  await advance(0);
  const texts = async (id) => (await rouse.messages(`watch:${id}`)).map(({ text }) => text).sort();
  return { server, rouse, config, out, advance, texts };
}

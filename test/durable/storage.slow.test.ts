import { expect, test } from "vitest";
import { createCore } from "../../src/core.ts";
import { config, platformWith, post } from "../support/bare-core.ts";

test("the 100,001st waiting message gets 429 with Retry-After, and nothing accepted is lost", async () => {
  const core = createCore({ config });
  const { platform, session } = platformWith(core, { SECRET: "secret" });
  for (let index = 0; index < 99_999; index++) {
    await session.accept(
      { message: { id: `m${index}`, chatId: "webhook:in", text: "" }, handling: { trigger: "webhook:in" } },
      "{}",
    );
  }
  expect((await core.fetch(post("secret", "last"), platform)).status).toBe(200);
  const refused = await core.fetch(post("secret", "over"), platform);
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "60"]);
  expect(await (await core.fetch(post("secret", "last"), platform)).json()).toMatchObject({ status: "duplicate" });
  expect(session.show("m0").status).toBe("queued");
  await session.act("skip", "m0");
  expect((await core.fetch(post("secret", "over"), platform)).status).toBe(200);
});

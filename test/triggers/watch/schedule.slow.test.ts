import { expect, test } from "vitest";
import { until } from "../../support/rouse.ts";
import { problemsOf, watching } from "./support.ts";

test("a disabled watch catches up, while a removed one and a new address start afresh", async () => {
  const list = { type: "json", items: "", messageTemplate: "{item.name}" };
  const { site, rouse, config, show, check, texts } = await watching({ paused: list, removed: list, moved: list });
  const [paused, removed, moved] = config.watches;
  const deploy = async (...watches) => {
    await rouse.restart({ config: { watches } });
    await rouse.tick();
    await rouse.advance(0);
  };
  for (const { id } of config.watches) await show(id, [], [{ id: 1, name: "first" }]);
  site.pages.elsewhere = [];
  await deploy({ ...paused, enabled: false }, { ...moved, url: `${site.url}/elsewhere` });
  site.pages.elsewhere = [{ id: 1, name: "another first" }];
  await check("moved");

  site.pages.paused = site.pages.removed = [{ id: 2, name: "meanwhile" }];
  await deploy(paused, removed, { ...moved, url: `${site.url}/nowhere` });
  expect([await texts("paused"), await texts("removed"), await texts("moved")]).toEqual([
    ["first", "meanwhile"],
    ["first"],
    ["first", "another first"],
  ]);

  // A problem goes with its watch, even when no other is left.
  await until(async () => (await problemsOf(rouse)).length === 1);
  await deploy();
  await until(async () => (await problemsOf(rouse)).length === 0);
});

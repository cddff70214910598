import { expect, test } from "vitest";
import { DAY } from "../../src/lib/time.ts";
import { deliver, hook } from "../support/receiver.ts";
import { filled, importInto } from "./moving-support.ts";

test("an old backup is imported only on request, and again once retentionDays is raised", async () => {
  const { file, target } = await filled();
  await target.advance(10.5 * DAY);
  const refused = await target.cli(["import", file]);
  expect(refused.stderr).toMatch(/nothing was imported.*\(7\).*3 messages, 3 arrivals.*retentionDays to 12.*--yes/);
  expect([refused.code, (await target.api("GET", "/api/status")).paused]).toEqual([1, false]);
  const planned = await target.cli(["import", file, "--dry-run", "--json"]);
  expect(JSON.parse(planned.stdout).expiring).toEqual({ message: 3, arrival: 3 });

  expect((await target.cli(["import", file, "--yes"])).stdout).toContain("would expire");
  await target.cli(["resume"]);
  await deliver(target, "today");
  await target.advance(0);
  await target.tick();
  expect(await target.messages("webhook:in")).toHaveLength(1);

  await target.restart({ config: { webhooks: [hook()], retentionDays: 30 } });
  expect((await importInto(target, file)).expiring).toEqual({});
  expect(await target.messages("webhook:in")).toHaveLength(4);
});

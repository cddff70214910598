import { expect, onTestFinished, test, vi } from "vitest";
import { createCore } from "../../src/core.ts";

// The log of a real runtime cannot be told apart by request, so this runs the core with objects that all fail.
test.each([
  ["/webhook/plain", true],
  ["/webhook/plain?token=hook-secret", false],
  ["/webhook/in/hook-secret", false],
  ["/webhook/in/hook%2dsecret/", false],
  ["/approve/some-token", false],
])("a failure during %s is logged only if the URL holds no secret", async (path, isLogged) => {
  const lines = [];
  for (const level of ["warn", "error"]) vi.spyOn(console, level).mockImplementation((line) => lines.push(line));
  onTestFinished(() => vi.restoreAllMocks());
  const hook = { secret: "hook-secret", when: "payload.missing > 1" };
  const webhooks = [
    { ...hook, id: "in", provider: "url" },
    { ...hook, id: "plain", provider: "bearer" },
  ];
  const background = [];
  const platform = {
    env: { ROUSE_TOKEN: "owner-token" },
    waitUntil: (work) => background.push(work),
    call: () => Promise.reject(new Error("storage is down")),
  };
  const init = { method: "POST", headers: { authorization: "Bearer hook-secret" }, body: "{}" };
  await createCore({ config: JSON.stringify({ webhooks }) }).fetch(
    new Request(`http://rouse.test${path}`, init),
    platform,
  );
  await Promise.all(background);
  expect(lines.length > 0).toBe(isLogged);
});

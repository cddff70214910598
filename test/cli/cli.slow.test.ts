import { expect, test } from "vitest";
import { runCli, startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

test("a list longer than a page is followed to its limit", async () => {
  const rouse = await startRouse({});
  for (let n = 0; n < 110; n++) await rouse.send(`number ${n}`, "a/b");
  const { stdout } = await rouse.cli(["messages", "list", "--session", "a/b", "--limit", "105", "--json"]);
  const texts = JSON.parse(stdout).messages.map(({ text }) => text);
  expect(texts).toEqual(Array.from({ length: 105 }, (_, n) => `number ${109 - n}`));
});

test("tail misses and repeats nothing across a restart", async () => {
  const rouse = await startRouse({});
  const emit = (n) => rouse.api("POST", "/api/events", { name: "test:step", data: { n } });
  await emit(0);
  const tail = await rouse.spawnCli(["tail", "--json"]);
  await until(() => tail.stderr.includes("Following"));
  await rouse.cli(["events", "emit", "test:step", '{"n": 1}']);

  tail.child.kill("SIGSTOP");
  await rouse.restart();
  await emit(2);
  tail.child.kill("SIGCONT");
  await until(() => tail.stdout.includes('"n":2'));
  await emit(3);
  await until(() => tail.stdout.includes('"n":3'));

  const lines = tail.stdout.trim().split("\n");
  expect(lines.map((line) => JSON.parse(line).data.n)).toEqual([1, 2, 3]);
  expect((await rouse.cli(["events", "list", "--limit", "1"])).stdout).toMatch(/test:step +\{"n":3\}\n$/);
});

test("a wrong address or token gets one line on what to do", async () => {
  const rouse = await startRouse({});
  const other = await listen(() => new Response("<html>"));
  const closed = await listen(() => new Response());
  await closed.close();
  const cases = [
    [closed.url, "token", /cannot reach.*rouse serve/],
    [other.url, "token", /does not answer like Rouse.*--url/],
    ["localhost:1", "token", /not a URL/],
    [`${rouse.url}/api`, rouse.token, new RegExp(`try --url ${rouse.url}$`)],
    [`${closed.url}/#token=secret`, "token", new RegExp(`at ${closed.url};`)],
    [rouse.url, "wrong", /set ROUSE_TOKEN/],
    [rouse.url, undefined, /ROUSE_TOKEN is not set/],
  ];
  for (const [url, token, line] of cases) {
    const { code, stderr } = await runCli(["status", "--url", url], { env: { ROUSE_TOKEN: token } });
    expect(stderr.trim().split("\n")).toEqual([expect.stringMatching(line)]);
    expect(code).toBe(1);
  }
});

import { expect, test } from "vitest";
import { runCli, startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

test("send prints the reply without its control characters, and JSON keeps them escaped", async () => {
  const rouse = await startRouse({});
  const text = "你好\u001b[2J\u009b\u202e";
  expect(await rouse.cli(["send", "-"], { input: text })).toEqual({ code: 0, stdout: "你好[2J\n", stderr: "" });
  const { stdout } = await rouse.cli(["messages", "list", "--json"]);
  expect(stdout).not.toContain("\u009b");
  expect(JSON.parse(stdout).messages).toMatchObject([{ text }]);
});

test("a list longer than a page is followed to its limit", async () => {
  const rouse = await startRouse({});
  for (let n = 0; n < 110; n++) await rouse.send(`number ${n}`, "a/b");
  const { stdout } = await rouse.cli(["messages", "list", "--session", "a/b", "--limit", "105", "--json"]);
  const texts = JSON.parse(stdout).messages.map(({ text }) => text);
  expect(texts).toEqual(Array.from({ length: 105 }, (_, n) => `number ${109 - n}`));
});

test("a waiting message is reported, shown, skipped and retried", async () => {
  const rouse = await startRouse({
    agents: [{ id: "model", type: "anthropic", model: "any", apiKey: "${MODEL_KEY}" }],
  });
  const sent = await rouse.cli(["send", "hello"]);
  expect(sent).toMatchObject({ code: 1, stderr: expect.stringMatching(/MODEL_KEY.*tries again/) });
  expect((await rouse.cli(["status"])).stdout).toContain("Missing secrets: MODEL_KEY");

  const [{ id }] = await rouse.messages("main");
  expect((await rouse.cli(["messages", "skip", id])).stdout).toBe(`Skipped ${id}\n`);
  expect((await rouse.cli(["messages", "show", id])).stdout).toMatch(/status +skipped/);
  expect((await rouse.cli(["messages", "retry"])).stderr).toContain("--status dead");

  await rouse.restart({ config: {} });
  expect((await rouse.cli(["messages", "retry", "--status", "skipped"])).stdout).toBe("Retrying 1 message\n");
  expect(await rouse.ended("main", 1)).toMatchObject([{ status: "done", reply: "hello" }]);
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

test("the dashboard's link works as --url", async () => {
  const rouse = await startRouse({});
  const sent = await rouse.cli(["send", "hello", "--url", `${rouse.url}/#token=${rouse.token}`]);
  expect(sent).toEqual({ code: 0, stdout: "hello\n", stderr: "" });
});

test("tail ends quietly when its reader has left", async () => {
  const rouse = await startRouse({});
  const tail = await rouse.spawnCli(["tail"]);
  await until(() => tail.stderr.includes("Following"));
  tail.child.stdout.destroy();
  await rouse.send("hello");
  expect(await tail.exited).toBe(0);
  expect(tail.stderr).toBe(`Following ${rouse.url}\n`);
});

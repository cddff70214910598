import { expect, test } from "vitest";
import { startRouse, until } from "../support/rouse.ts";

test("send prints the reply without its control characters, and JSON keeps them escaped", async () => {
  const rouse = await startRouse({});
  const text = "你好\u001b[2J\u009b\u202e";
  expect(await rouse.cli(["send", "-"], { input: text })).toEqual({ code: 0, stdout: "你好[2J\n", stderr: "" });
  const { stdout } = await rouse.cli(["messages", "list", "--json"]);
  expect(stdout).not.toContain("\u009b");
  expect(JSON.parse(stdout).messages).toMatchObject([{ text }]);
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

test("a backlog shows in status, and a list says how much of it is left out", async () => {
  const rouse = await startRouse({});
  for (const text of ["a", "b"]) await rouse.send(text);
  await rouse.ended("main", 2);
  await rouse.api("POST", "/api/pause", {});
  for (const text of ["c", "d", "e"]) await rouse.send(text);
  const listed = async (limit) => (await rouse.cli(["messages", "list", "--limit", limit])).stdout;
  expect(await listed("4")).toContain("This shows 2 of 3 unfinished messages");
  expect(await listed("5")).not.toContain("unfinished");
  expect((await rouse.cli(["status"])).stdout).toContain("3 unfinished messages");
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

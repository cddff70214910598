import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { deliver, gate, hook, receiver } from "../support/receiver.ts";
import { runCli, spawnCli, tempDir, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

const [TOKEN, NEW_TOKEN] = ["first-token-0123456789abcdef", "second-token-0123456789abcdef"];
const REFUSED = "the old config goes on";

const saying = (word, more = {}) =>
  JSON.stringify({ webhooks: [hook("in", { messageTemplate: `${word} {payload.text}` })], ...more });

const entryWith = (options = "", before = "") =>
  readFileSync("src/index.ts", "utf8")
    .replace("./rouse.ts", resolve("src/rouse.ts"))
    .replace("const app", `${before}\nconst app`)
    .replace("{ config }", `{ config, ${options} }`);

const ownProject = (options) => ({
  "wrangler.toml": readFileSync("wrangler.toml"),
  "src/index.ts": entryWith(options),
});

// Each test starts the runtime several times.
describe.each(["workerd", "deno"])("on %s", { timeout: 300_000 }, (runtime) => {
  async function serve(files, { env, cwd = tempDir() } = {}) {
    const path = (name) => join(cwd, name);
    const save = (name, text) => writeFileSync(path(name), text);
    mkdirSync(path("src"));
    if (!env) save(".dev.vars", `ROUSE_TOKEN=${TOKEN}\n`);
    for (const [name, text] of Object.entries(files)) save(name, text);
    const server = await spawnCli(["serve", "--runtime", runtime, "--port", "0"], { cwd, env });
    const count = (text) => (server.stdout + server.stderr).split(text).length - 1;
    const printed = (text, times = 1) =>
      until(() => count(text) >= times, 60_000).catch(() =>
        expect.fail(`no "${text}":\n${server.stdout}${server.stderr}`),
      );
    await printed("Try:");
    const [, url] = /listening on (\S+)/.exec(server.stdout);
    const request = (route, init) =>
      fetch(url + route, { ...init, headers: { ...init?.headers, connection: "close" } });
    let sent = 0;
    return Object.assign(server, {
      path,
      save,
      count,
      printed,
      fetch: request,
      send: async (text) => (await runCli(["send", text, "--url", url], { cwd })).stdout,
      statusWith: async (token) =>
        (await request("/api/status", { headers: { authorization: `Bearer ${token}` } })).status,
      /** The word that the running config puts before a delivery, as the log shows it. */
      async word() {
        const text = `probe-${++sent}`;
        expect(await deliver({ fetch: request }, text)).toMatchObject({ status: "accepted" });
        return (await until(() => new RegExp(`(\\w+) ${text} `).exec(server.stdout)))[1];
      },
    });
  }

  test("takes up a config however it is saved, on the same port, and only when it has changed", async () => {
    const server = await serve({ "openclaw.json": saying("first") });
    const { path, save } = server;
    const ways = {
      overwritten: (text) => save("openclaw.json", text),
      renamed(text) {
        save("draft", text);
        renameSync(path("draft"), path("openclaw.json"));
      },
      linked(text) {
        save("src/target.json", text);
        rmSync(path("openclaw.json"));
        symlinkSync("src/target.json", path("openclaw.json"));
      },
      target(text) {
        save("draft", text);
        renameSync(path("draft"), path("src/target.json"));
      },
      halved(text) {
        save("openclaw.json", text.slice(0, 20));
        appendFileSync(path("openclaw.json"), text.slice(20));
      },
      hurried(text) {
        for (const word of ["one", "two", "three"]) save("openclaw.json", saying(word));
        save("openclaw.json", text);
      },
    };
    for (const [at, [word, write]] of Object.entries(ways).entries()) {
      write(saying(word));
      await server.printed("Reloaded", at + 1);
      expect(await server.word()).toBe(word);
    }
    expect(server.stderr).toBe("");

    save("openclaw.json", "{");
    await server.printed(REFUSED);
    save("openclaw.json", saying("hurried"));
    appendFileSync(path(".dev.vars"), "# a comment\nUNUSED=1\n");
    await server.printed("The files match what is running again");
    expect([server.count("Reloaded"), server.count("message:done")]).toEqual([6, 6]);
  });

  test("prints each mistake, and goes on with the old config", async () => {
    const server = await serve({ "openclaw.json": saying("old") });
    const mistakes = [
      [() => server.save("openclaw.json", saying("new", { webhoks: [] })), /webhoks/],
      [() => server.save("openclaw.json", ""), /openclaw\.json/],
      [() => rmSync(server.path("openclaw.json")), /openclaw\.json does not exist/],
      [() => [server.save("openclaw.json", saying("new")), server.save(".dev.vars", "")], /ROUSE_TOKEN is not set/],
      [() => server.save(".dev.vars", Buffer.from("A=b", "utf16le")), /not UTF-8/],
    ];
    for (const [make, line] of mistakes) {
      server.stderr = "";
      make();
      await server.printed(REFUSED);
      expect(server.stderr).toMatch(line);
      expect(await server.word()).toBe("old");
    }
    server.save(".dev.vars", `ROUSE_TOKEN=${TOKEN}`);
    await server.printed("Reloaded");
    expect(await server.word()).toBe("new");
  });

  test("takes up a .dev.vars that is made later, and the removal of a secret", async () => {
    const config = saying("open").replace("hook-secret", `\${HOOK_SECRET}`);
    const server = await serve({ "openclaw.json": config }, { env: { ROUSE_TOKEN: TOKEN } });
    expect(await deliver(server, "early")).toMatchObject({ code: 503 });
    server.save(".dev.vars", "HOOK_SECRET=hook-secret");
    await server.printed("Reloaded");
    expect(await server.word()).toBe("open");
    rmSync(server.path(".dev.vars"));
    await server.printed("Reloaded", 2);
    expect(await deliver(server, "late")).toMatchObject({ code: 503 });
    expect(existsSync(server.path(".dev.vars"))).toBe(false);
  });

  test("a new ROUSE_TOKEN replaces the old one, and the log goes on", async () => {
    const server = await serve({ "openclaw.json": saying("same") });
    server.save(".dev.vars", `ROUSE_TOKEN=${NEW_TOKEN}`);
    await server.printed("ROUSE_TOKEN has changed");
    expect([await server.statusWith(TOKEN), await server.statusWith(NEW_TOKEN)]).toEqual([401, 200]);
    expect(await server.word()).toBe("same");
    expect(server.stdout).not.toContain(NEW_TOKEN);
  });

  test("the owner's entry is read again, and the old version comes back when the new one fails", async () => {
    const agent = (id) => `agents: { ${id}: { run: async () => "from ${id}" } }`;
    const config = (id) => JSON.stringify({ agents: [{ id, type: "custom" }] });
    const server = await serve({ ...ownProject(agent("first")), "openclaw.json": config("first") });
    const failures = [
      ["const = ;", /src\/index\.ts:1:/],
      [entryWith(agent("second"), 'if (config) throw new Error("broken at start");'), /broken at start/],
      [entryWith(agent("second")).replace("app.worker", "{ fetch: () => new Response() }"), /not answer like Rouse/],
    ];
    for (const [entry, line] of failures) {
      server.stderr = "";
      server.save("src/index.ts", entry);
      server.save("openclaw.json", config("second"));
      server.save(".dev.vars", `ROUSE_TOKEN=${NEW_TOKEN}`);
      await server.printed(REFUSED);
      expect(server.stderr).toMatch(line);
      expect(await server.statusWith(TOKEN)).toBe(200);
    }
    server.save("src/index.ts", entryWith(agent("second")));
    server.save("openclaw.json", config("second"));
    await server.printed("Reloaded");
    expect(await server.send("hello")).toBe("from second\n");
  });

  test("no acknowledged message is lost, and a turn that was cut off runs again", async () => {
    const [out, held] = [await receiver(), gate()];
    let calls = 0;
    const model = await listen(async () => {
      calls++;
      await held.opened;
      return new Response("ok");
    });
    const agent = `agents: { slow: { run: async () => (await fetch("${model.url}")).text() } }`;
    const config = (word) =>
      JSON.stringify({
        agents: [{ id: "slow", type: "custom" }],
        channels: [out.channel],
        webhooks: [hook("in", { agent: "relay" }), hook("turn", { messageTemplate: word })],
      });
    const server = await serve({ ...ownProject(agent), "openclaw.json": config("a") });
    await deliver(server, "question", { to: "turn" });
    await until(() => calls === 1);

    const acknowledged = [];
    let sent = 0;
    for (const [at, word] of ["b", "c"].entries()) {
      server.save("openclaw.json", config(word));
      await until(async () => {
        const text = `m${sent++}`;
        const answer = await deliver(server, text).catch(() => undefined);
        if (answer?.code === 200) acknowledged.push(text);
        return server.count("Reloaded") > at;
      }, 60_000);
      held.open();
    }
    await until(() => ["ok", ...acknowledged].every((text) => out.texts.includes(text)));
    expect([...new Set(out.texts)].filter((text) => acknowledged.includes(text))).toEqual(acknowledged);
    expect(acknowledged.length).toBeGreaterThan(1);
    expect(calls).toBeGreaterThan(1);
  });

  test("a save during a reload is taken up after it, and Ctrl-C during one frees the port and the state", async () => {
    const cwd = tempDir();
    const server = await serve({ "openclaw.json": saying("first") }, { cwd });
    const isDown = () => server.fetch("/health").then(() => false, Boolean);
    const reloading = async (word) => {
      const before = server.count("Reloaded");
      server.save("openclaw.json", saying(word));
      while (!(await isDown()) && server.count("Reloaded") === before);
    };
    await reloading("second");
    server.save("openclaw.json", saying("third"));
    await server.printed("Reloaded", 2);
    expect(await server.word()).toBe("third");

    await reloading("fourth");
    expect(await server.stop("SIGINT")).toBe(0);
    expect(server.stderr).toBe("");
    const [, port] = /listening on \S+:(\d+)/.exec(server.stdout);
    const again = await spawnCli(["serve", "--runtime", runtime, "--port", port], { cwd });
    await until(() => again.stdout.includes("Try:") || again.stderr);
    expect(again.stderr).toBe("");
  });
});

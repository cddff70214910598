import { once } from "node:events";
import { appendFileSync, existsSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { Agent, request as httpRequest } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { deliver, hook, numbered, receiver } from "../support/receiver.ts";
import { runtime, spawnCli, tempDir, until } from "../support/rouse.ts";
import { entryWith, ownProject, serveProject, TOKEN } from "./served-project.ts";

const NEW_TOKEN = "second-token-0123456789abcdef";
const REFUSED = "the old config goes on";

const saying = (word, more = {}) =>
  JSON.stringify({ webhooks: [hook("in", { messageTemplate: `${word} {payload.text}` })], ...more });

describe(`on ${runtime}`, { timeout: 300_000 }, () => {
  const serve = (files, options) => serveProject(runtime, files, options);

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

  test("the owner's entry is read again, and the old version goes on when the new one fails", async () => {
    const agent = (id) => `agents: { ${id}: { run: async () => "from ${id}" } }`;
    const config = (id) => JSON.stringify({ agents: [{ id, type: "custom" }] });
    const server = await serve({ ...ownProject(agent("first")), "openclaw.json": config("first") });
    const failures = [
      ["export default {};", /does not export the `worker`|failed to start|Deno stopped/],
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

  test("a reload closes the sockets that the old token opened", async () => {
    const server = await serve({ "openclaw.json": saying("same") });
    const tail = new WebSocket(`${server.url}/api/tail`, { headers: { authorization: `Bearer ${TOKEN}` } });
    await once(tail, "open");
    server.save(".dev.vars", `ROUSE_TOKEN=${NEW_TOKEN}`);
    await once(tail, "close");
    expect(await server.statusWith(TOKEN)).toBe(401);
  });

  test("a command with a wrong key is an ordinary request", async () => {
    const server = await serve({ "openclaw.json": saying("same") });
    const init = { method: "POST", headers: { "rouse-control": "0".repeat(64) }, body: '{"name":"stop"}' };
    expect((await server.fetch("/", init)).ok).toBe(false);
    expect(await server.word()).toBe("same");
  });

  test("ten reloads refuse and lose no webhook, on new connections or on one that is kept alive", async () => {
    const out = await receiver();
    const config = (word) => saying(word, { channels: [out.channel] });
    const server = await serve({ ...ownProject(), "openclaw.json": config("v") });
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    const sockets = new Set();
    const keptAlive = async (text) => {
      const headers = { authorization: "Bearer hook-secret", "content-type": "application/json" };
      const request = httpRequest(`${server.url}/webhook/in`, { method: "POST", agent, headers });
      const [response] = await once(request.end(JSON.stringify({ text })), "response");
      sockets.add(response.socket);
      return { code: response.resume().statusCode };
    };
    const answers = [];
    const sender = setInterval(() => {
      const text = `m${answers.length}`;
      answers.push((answers.length % 2 ? keptAlive(text) : deliver(server, text)).then(({ code }) => code, String));
    }, 50);
    onTestFinished(() => clearInterval(sender));
    for (let reloads = 1; reloads <= 10; reloads++) {
      if (reloads % 5 === 0) server.save("src/index.ts", entryWith("", `globalThis.edit = ${reloads};`));
      server.save("openclaw.json", config(`v${reloads}`));
      await server.printed("Reloaded", reloads);
    }
    clearInterval(sender);

    expect(new Set(await Promise.all(answers))).toEqual(new Set([200]));
    expect(sockets.size).toBe(1);
    await until(() => out.texts.length >= answers.length, 120_000);
    expect(out.texts.map((text) => text.split(" ")[1]).sort()).toEqual(numbered(answers.length).sort());
    expect(server.errors()).toBe("");
  });

  test("a save during a reload is taken up after it, and Ctrl-C during one frees the port and the state", async () => {
    const cwd = tempDir();
    const entry = ownProject("", 'console.log("loading");');
    const server = await serve({ ...entry, "openclaw.json": saying("first") }, { cwd });
    const reloading = async (word) => {
      const before = server.count("loading");
      server.save("openclaw.json", saying(word));
      await server.printed("loading", before + 1);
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

import { join } from "node:path";
import { Miniflare } from "miniflare";
import { onTestFinished } from "vitest";
import { tempDir } from "../support/cli.ts";
import { listen } from "../support/server.ts";

const TOKEN = "made-up-cloudflare-token";
const ACCOUNT = { id: "0123456789abcdef0123456789abcdef", name: "Example" };
const SCRIPT = "workers/scripts/rouse";
export const WORKER_URL = "https://rouse.example.workers.dev";

const ok = (result) => Response.json({ success: true, errors: [], messages: [], result });
const refuse = (status, code, message) =>
  Response.json({ success: false, errors: [{ code, message }], messages: [], result: null }, { status });

/**
 * The part of Cloudflare's API that `wrangler deploy` calls. It runs the uploaded Worker, at `workerUrl` on loopback.
 * `env` points Wrangler here, and keeps it from calling anywhere else.
 */
export async function cloudflareStandIn() {
  const dir = tempDir();
  const namespaces = [];
  let runtime: Miniflare | undefined;
  let version: FormData;
  let migrationTag: string | undefined;
  onTestFinished(() => runtime?.dispose());

  async function upload(form: FormData) {
    const { main_module, bindings, compatibility_date, migrations } = JSON.parse(form.get("metadata") as string);
    const ofType = (type) => bindings.filter((binding) => binding.type === type);
    for (const { name, text } of ofType("secret_text")) cloudflare.secrets[name] = text;
    migrationTag = migrations?.new_tag ?? migrationTag;
    const files = [...form].filter(([name]) => name !== "metadata" && !name.endsWith(".map")) as [string, File][];
    files.sort(([a], [b]) => Number(b === main_module) - Number(a === main_module));
    const modules = files.map(async ([name, file]) => ({
      type: file.type.includes("javascript") ? "ESModule" : "Text",
      path: join(dir, name),
      contents: await file.text(),
    }));
    await runtime?.dispose();
    runtime = new Miniflare({
      cf: false,
      modulesRoot: dir,
      modules: await Promise.all(modules),
      compatibilityDate: compatibility_date,
      bindings: cloudflare.secrets,
      kvNamespaces: ofType("kv_namespace").map(({ name }) => name),
      durableObjects: Object.fromEntries(
        ofType("durable_object_namespace").map(({ name, class_name }) => [
          name,
          { className: class_name, useSQLite: true },
        ]),
      ),
      durableObjectsPersist: join(dir, "state"),
    });
    await runtime.ready;
  }

  const ifDeployed = (result, code) =>
    runtime || cloudflare.hasOtherWorker ? ok(result) : refuse(404, code, "This Worker does not exist.");
  const routes = {
    "GET user/tokens/verify": () => ok({ id: "1", status: "active" }),
    "GET user": () => ok({ email: "owner@example.com" }),
    "GET accounts": () => ok(cloudflare.accounts),
    "GET memberships": () => ok(cloudflare.accounts.map((account) => ({ account }))),
    "GET workers/services/rouse": () =>
      ifDeployed({ default_environment: { script: { tag: "1", last_deployed_from: "wrangler" } } }, 10090),
    [`GET ${SCRIPT}/deployments`]: () => ifDeployed({ deployments: [] }, 10007),
    [`GET ${SCRIPT}/settings`]: () => ifDeployed({ bindings: [{ type: "kv_namespace", name: "SEEN" }] }, 10007),
    "GET workers/scripts": () => ok(runtime ? [{ id: "rouse", migration_tag: migrationTag }] : []),
    "GET storage/kv/namespaces": () => ok(namespaces),
    async "POST storage/kv/namespaces"(request) {
      namespaces.push({ id: crypto.randomUUID(), ...(await request.json()) });
      return ok(namespaces.at(-1));
    },
    async [`PUT ${SCRIPT}`](request) {
      await upload(await request.formData());
      return ok({ deployment_id: crypto.randomUUID().replaceAll("-", "") });
    },
    // A Worker that exists gets a version, which a second request deploys.
    async [`POST ${SCRIPT}/versions`](request) {
      version = await request.formData();
      return ok({ id: crypto.randomUUID(), resources: { script: { etag: "1" } } });
    },
    async [`POST ${SCRIPT}/deployments`]() {
      await upload(version);
      return ok({ id: crypto.randomUUID() });
    },
    [`PATCH ${SCRIPT}/script-settings`]: () => ok({}),
    "GET workers/subdomain": () =>
      cloudflare.hasSubdomain ? ok({ subdomain: "example" }) : refuse(404, 10007, "No subdomain"),
    [`GET ${SCRIPT}/subdomain`]: () => ok({ enabled: false }),
    [`POST ${SCRIPT}/subdomain`]: () => ok({ enabled: true }),
    [`PUT ${SCRIPT}/schedules`]: () => ok({}),
  };

  const api = await listen((request) => {
    if (request.headers.get("authorization") !== `Bearer ${TOKEN}`) return refuse(400, 1000, "Invalid API Token");
    const path = new URL(request.url).pathname.replace("/client/v4/", "").replace(`accounts/${ACCOUNT.id}/`, "");
    return routes[`${request.method} ${path}`]?.(request) ?? refuse(404, 7003, `No route for ${path}`);
  });
  const worker = await listen(async (request) => {
    const { method, headers, url } = request;
    const body = request.body ? await request.arrayBuffer() : undefined;
    const answer = await runtime.dispatchFetch(url.replace(worker.url, WORKER_URL), {
      method,
      headers: [...headers],
      body,
    });
    const type = answer.headers.get("content-type") ?? "text/plain";
    return new Response(await answer.arrayBuffer(), { status: answer.status, headers: { "content-type": type } });
  });

  const cloudflare = {
    secrets: {},
    hasSubdomain: true,
    hasOtherWorker: false,
    accounts: [ACCOUNT],
    workerUrl: worker.url,
    env: {
      HOME: dir,
      CLOUDFLARE_API_TOKEN: TOKEN,
      CLOUDFLARE_API_BASE_URL: `${api.url}/client/v4`,
      WRANGLER_SEND_METRICS: "false",
      WRANGLER_HIDE_BANNER: "true",
      npm_config_registry: api.url,
      STAND_INS: JSON.stringify({ [WORKER_URL]: worker.url }),
    },
  };
  return cloudflare;
}

const STATUSES = ["queued", "running", "replying", "done", "silent", "skipped", "dead"];
const EVENT_NAMES = ["message:done", "message:silent", "message:skipped", "message:dead", "problem:opened"];

const idsOnly = (list) => (answer) => ({ ...answer, [list]: answer[list].map(({ id }) => ({ id })) });

/** Estimates and advice are not stored, and a later release may change them. */
const storedStatus = ({ problems, triggers }) => ({
  problems: problems.map(({ fix, ...problem }) => problem),
  triggers: triggers.map(({ kind, id, state, nextRun, last }) => ({ kind, id, state, nextRun, last })),
});

/** What the API says of the stored state, by path. Each item is kept whole once, and elsewhere as its id. */
export async function readAnswers({ api }) {
  const answers = {};
  const read = async (path, keep = (answer) => answer) => {
    answers[path] = keep(await api("GET", path));
  };
  for (const path of ["/api/sessions", "/api/cron", "/api/stats", "/api/events?limit=200"]) await read(path);
  await read("/api/status", storedStatus);
  for (const name of EVENT_NAMES) await read(`/api/events?name=${name}`, idsOnly("events"));

  const lists = answers["/api/sessions"].sessions.map(({ id }) => `/api/sessions/${encodeURIComponent(id)}/messages`);
  for (const path of lists) await read(path);
  for (const path of ["/api/messages", ...lists]) {
    for (const status of STATUSES) await read(`${path}?status=${status}`, idsOnly("messages"));
  }
  return answers;
}

/** JSON with a line for each item of a long list. */
export function format(value, indent = "") {
  const line = JSON.stringify(value);
  const isRecord = !Array.isArray(value) && indent.length >= 8;
  if (line.length <= 100 || typeof value !== "object" || isRecord) return line;
  const inner = `${indent}  `;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const items = Object.entries(JSON.parse(line)).map(
    ([key, item]) => inner + (open === "{" ? `${JSON.stringify(key)}: ` : "") + format(item, inner),
  );
  return `${open}\n${items.join(",\n")}\n${indent}${close}`;
}

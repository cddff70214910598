import { deliver, pathOf, status } from "../../support/receiver.ts";
import { until } from "../../support/until.ts";

const MINUTE = 60_000;
const STEPS = { silent: () => "[SILENT]", refused: () => status(400), "cut off": () => new Promise(() => {}) };

/** How the outside behaves while the release runs. */
export const troubles = {
  turn: (text) => STEPS[text]?.(),
  chat: ({ text }) => (text === "re: bounced" ? status(400) : undefined),
};

/** Leaves work in every state. Each message's text says what becomes of it. */
export async function leaveWork(rouse, { model, alerts, google }) {
  const { api } = rouse;
  const send = (text, session = "main") => api("POST", `/api/sessions/${session}/messages`, { text, id: text });
  const waitFor = (session, text, check) =>
    until(async () => {
      const { messages } = await api("GET", `/api/sessions/${session}/messages`);
      return messages.find((message) => message.text === text && check(message));
    });
  const ended = (session, text) => waitFor(session, text, ({ endedAt }) => endedAt);
  const finish = (text, session = "main") => send(text, session).then(() => ended(session, text));

  await deliver(rouse, "done");
  await ended("main", "done");
  await finish("silent");
  for (const session of ["three-turns", "few-tokens"]) {
    for (const count of [1, 2]) await finish(`${session} ${count}`, session);
  }

  // Totals are rolled up at the 100th event, so some messages end before that and some after.
  for (let count = 0; count < 95; count++) await api("POST", "/api/events", { name: "ping", data: { count: 2 } });

  await until(() => google.count("history"));
  google.receive({ subject: "old mail" });
  await google.push(`${rouse.url}/gmail/inbox`);
  await ended("gmail:inbox", "old mail");

  await api("POST", "/api/cron", { id: "added", schedule: "0 12 * * *", message: "added" });
  await api("PATCH", "/api/cron/disabled", { enabled: false });

  await deliver(rouse, "page 1", { to: "page" });
  await deliver(rouse, "page 2", { to: "page-and-chat" });
  await deliver(rouse, "page 3", { to: "page" });
  await waitFor("pages", "page 1", ({ error }) => error);
  await waitFor("pages", "page 2", ({ deliveries }) => deliveries[0]?.status === "sent");
  await waitFor("pages", "page 3", ({ status }) => status === "replying");

  for (const text of ["digest 1", "digest 2"]) await deliver(rouse, text, { to: "digest" });
  for (const text of ["laptop 1", "laptop 2"]) await send(text, "laptop");
  await waitFor("laptop", "laptop 1", ({ error }) => error);
  await api("POST", "/api/events", {
    name: "backup:finished",
    data: { name: "photos", notBefore: Date.now() + 10 * MINUTE },
  });

  // Deaths come last, since a later success would close their problems.
  await deliver(rouse, "bounced");
  await ended("main", "bounced");
  await finish("refused");
  await until(() => alerts.texts.length === 2);

  await deliver(rouse, "cut off");
  await until(() => model.calls.some(({ text }) => text.includes("cut off")));
  await deliver(rouse, "queued 1");
  const { id } = await send("skipped");
  await api("POST", `${pathOf({ chatId: "main", id })}/skip`);
  await send("queued 2");
  await api("POST", "/api/cron/briefing/trigger");
  await deliver(rouse, "queued 3");
}

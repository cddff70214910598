import { startRouse, until } from "../support/rouse.ts";
import { PUSH_ACCOUNT, startGoogle } from "./google.ts";

export const PUSH = { gcpProjectId: "my-project", pubsubTopicName: "gmail-events", pushServiceAccount: PUSH_ACCOUNT };

/** Rouse watching the Google stand-in, on one clock, after its first tick. `prepare` runs before Rouse starts. */
export async function startMailbox(fields = {}, { config = {}, prepare = (_google) => {} } = {}) {
  const google = await startGoogle();
  prepare(google);
  const configWith = (changes) => ({ ...config, gmail: [google.entry({ ...fields, ...changes })] });
  const rouse = await startRouse(configWith({}));
  await rouse.tick();
  const url = `${rouse.url}/gmail/inbox`;
  const part = async () => (await rouse.api("GET", "/api/status")).triggers.find(({ kind }) => kind === "gmail");
  const advance = async (ms: number) => {
    google.clockOffset += ms;
    await rouse.advance(ms);
  };
  return {
    google,
    rouse,
    url,
    advance,
    push: (body?: string) => google.push(url, body),
    reconfigure: (changes = {}) => rouse.restart({ config: configWith(changes) }),
    /** Lets time pass, then fires the Cron Trigger. */
    async poll(ms = 60_000) {
      await advance(ms);
      await rouse.tick();
    },
    /** The ids of the mails that woke the agent, in order. */
    woken: async (session = "gmail:inbox") => (await rouse.messages(session)).map(({ raw }) => raw.messageId),
    /** Waits until the status gives the account this state. */
    shownAs: (state: string) => until(() => part().then((found) => found.state === state && found)),
    events: async (name: string) => (await rouse.api("GET", `/api/events?name=${name}`)).events.map(({ data }) => data),
  };
}

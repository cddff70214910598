import { startRouse } from "../../support/rouse.ts";

/** Half an hour before `hourly` is due. */
const now = "2031-01-01T07:30:00Z";
export const hourly = { id: "hourly", schedule: "0 * * * *", message: "Check." };
export const runAt = (time, job = "hourly") => `cron:${job}:${Date.parse(`2031-01-01T${time}Z`)}`;
export const ids = async (rouse, job = "hourly") => (await rouse.messages(`cron:${job}`)).map(({ id }) => id);
export const jobs = async (rouse) =>
  Object.fromEntries((await rouse.api("GET", "/api/cron")).jobs.map((job) => [job.id, job]));

export async function start(config, options = {}) {
  const rouse = await startRouse(config, { now, ...options });
  await rouse.tick();
  return rouse;
}

export const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

/** The error that the API answers with. */
export const refusal = (rouse, method, path, body?) =>
  rouse.api(method, path, body).then(
    (answer) => `not refused: ${JSON.stringify(answer)}`,
    (error) => error.message.replace(/^\S+ \S+: /, "").replaceAll('\\"', '"'),
  );

export const followUps = async (rouse) => (await rouse.api("GET", "/api/followups")).followups;

export const states = async (rouse) => Object.fromEntries((await followUps(rouse)).map(({ id, state }) => [id, state]));

/** Waits an hour for a payload whose text is its id. */
export const waitFor = (rouse, id, more = {}) =>
  rouse.api("POST", "/api/followups", {
    id,
    trigger: "webhook:in",
    when: `payload.text == "${id}"`,
    by: "1h",
    text: id,
    ...more,
  });

export const now = "2030-01-01T08:00:00Z";

export const emit = (rouse, name, data) => rouse.api("POST", "/api/events", { name, data });
export const named = async (rouse, name) => (await rouse.api("GET", `/api/events?name=${name}&limit=200`)).events;

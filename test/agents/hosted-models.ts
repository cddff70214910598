// Rouse with a `fetch` that answers for every host itself, so that tests can name the providers' real addresses.
export * from "../../src/index.ts";
export { default } from "../../src/index.ts";

/** A chat completion whose usage is the last line of the message. */
globalThis.fetch = async (_, { body }) => {
  const { model, messages } = JSON.parse(body);
  const usage = JSON.parse(messages.at(-1).content.split("\n").at(-1));
  return Response.json({ model, usage, choices: [{ message: { content: "ok" }, finish_reason: "stop" }] });
};

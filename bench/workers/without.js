const STUBS = {
  SEEN: { get: async () => null, put: async () => {} },
  Session: { getByName: () => ({ call: async () => ({ value: "accepted" }) }) },
  EventBus: { getByName: () => ({ call: async () => ({ value: undefined }) }) },
};

/** `?without=SEEN,Session` swaps those bindings for ones that do nothing. */
export function without(request, env) {
  const [, names] = request.url.split("?without=");
  return names ? { ...env, ...Object.fromEntries(names.split(",").map((name) => [name, STUBS[name]])) } : env;
}

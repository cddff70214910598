/** An owner who skips and retries at any moment, and most of all while a turn or a send is under way. */
export function meddlingOwner({ app, clock, random, pick, faults }) {
  /** Each `{action, id}` that was asked for, whether or not it took effect. A bulk command has a `session` for its id. */
  const commands = [];

  async function act(action, session, id) {
    if (!faults.command) return;
    commands.push({ action, id });
    await app
      .object("session", session)
      .act(action, id)
      .catch(() => {});
  }

  async function actOnAll(action, session, status) {
    if (!faults.command) return;
    commands.push({ action, session });
    await app
      .object("session", session)
      .actOnAll(action, { status })
      .catch(() => {});
  }

  return {
    commands,

    /** A call's text has the id of each message in it. */
    async sees({ session, text }) {
      if (!session.includes(":") || !text.startsWith(session) || !(random() < faults.command)) return;
      const id = pick(text.split("\n\n"));
      await clock.sleep(random() * 3000);
      await act("skip", session, id);
      await clock.sleep(pick([0, 1000, 20_000, 300_000]) * random());
      if (random() < 0.8) await act("retry", session, id);
    },

    async tidiesUp(sessions) {
      for (;;) {
        await clock.sleep(random() * 600_000);
        const [action, status] = pick([
          ["skip", "queued"],
          ["skip", "replying"],
          ["retry", "dead"],
          ["retry", "skipped"],
        ]);
        await actOnAll(action, pick(sessions), status);
      }
    },
  };
}

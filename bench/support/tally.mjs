/** Judges the calls that one receiver gets. A delivery's mark is `mark-<session>-<place in the session>`. */
export class Tally {
  seen = new Set();
  repeated = 0;
  unexplained = 0;
  outOfOrder = 0;
  #latest = new Map();

  /** `life` counts the starts of the server that made the call. */
  note(text, life) {
    const [mark, session, place] = /mark-(\d+)-(\d+)/.exec(text);
    const previous = this.#latest.get(session);
    if (this.seen.has(mark)) {
      this.repeated++;
      // A kill can only cut off a session's last call before it.
      if (previous.mark !== mark || previous.life === life) this.unexplained++;
    } else if (Number(place) < previous?.place) this.outOfOrder++;
    this.seen.add(mark);
    this.#latest.set(session, { mark, place: Number(place), life });
    return mark;
  }
}

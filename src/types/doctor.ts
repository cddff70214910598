/** The result of one `rouse doctor` check. */
export interface Check {
  /** `pause`, `tick`, `alarm`, `kv`, or a kind and an id, as `channel:phone`. */
  subject: string;
  ok: boolean;
  /** Why the check fails. If it is `ok`: what was not tested, or is worth knowing. */
  cause?: string;
  fix?: string;
}

/** A test of one part. It throws on failure, and may return a remark. */
export type Trial = Promise<string | undefined>;

/** The object's name is the subject that it checks. */
export interface DoctorObject {
  check(): Promise<Check>;
}

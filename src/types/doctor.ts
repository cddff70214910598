/** What `rouse doctor` found of one part. */
export interface Check {
  /** `pause`, `tick`, `alarm`, `kv`, or a kind and an id, as `channel:phone`. */
  subject: string;
  ok: boolean;
  /** Why it fails. Of one that is `ok`: what was not tried, or is worth knowing. */
  cause?: string;
  fix?: string;
}

/** A try of one part. It throws the part's failure, and may give a remark. */
export type Trial = Promise<string | undefined>;

/** It is named by the subject that it checks. */
export interface DoctorObject {
  check(): Promise<Check>;
}

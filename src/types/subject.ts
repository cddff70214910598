const OWN_KINDS = ["agent", "channel", "node", "skill", "storage", "handler"] as const;

/** What a problem is about, as `kind:id`. A trigger's subject is its key, such as `webhook:github`. */
export type SubjectKind = (typeof OWN_KINDS)[number] | "trigger";

export function parseSubject(subject: string): { kind: SubjectKind; id: string } {
  const kind = OWN_KINDS.find((each) => subject.startsWith(`${each}:`));
  return kind ? { kind, id: subject.slice(kind.length + 1) } : { kind: "trigger", id: subject };
}

export const isAbout = (subject: string, ...kinds: SubjectKind[]): boolean =>
  kinds.includes(parseSubject(subject).kind);

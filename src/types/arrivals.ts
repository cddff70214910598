export interface ArrivalsObject {
  tick(): Promise<void>;
}

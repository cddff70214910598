/** A person's message in a chat, whatever the service. */
export interface Heard {
  user: string;
  chat: string;
  thread?: string;
  /** Unique within the chat. */
  id: string;
  text: string;
  seconds: number;
  /** Someone else wrote the text. */
  forwarded?: boolean;
  /** The post that it answers. Asked only of an owner's message, since it may cost a request. */
  quoted(): Promise<string | undefined>;
}

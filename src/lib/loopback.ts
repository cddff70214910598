/** Plain HTTP to such an address stays on the machine. */
export const isLoopback = ({ hostname }: URL): boolean => ["localhost", "127.0.0.1", "[::1]"].includes(hostname);

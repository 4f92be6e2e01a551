// Encryption hides a request's words, but not its length, and "rock" is shorter than "scissors".

const LENGTH = 1024; // several times the longest request that can carry a card

/** Puts spaces after a body of JSON, so that all short ones have one length. A form stays as it is. */
export const padded = (body) => (typeof body === "string" ? body.padEnd(LENGTH) : body);

// Encryption hides a request's words, but not its length, and "rock" is shorter than "scissors".

const LENGTH = 1024; // several times the longest request that can carry a card

/** JSON with spaces after it, so that all short requests have one length. */
export const padded = (body) => JSON.stringify(body).padEnd(LENGTH);

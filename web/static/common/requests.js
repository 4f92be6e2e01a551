// What every request to the station needs, from the console or a player's phone.

/** The station's own answer, with its `error` code and `message`. */
export class Declined extends Error {
  error = "";
  /** @type {any[] | undefined} what is wrong with a file, line by line */
  problems;

  constructor(answer) {
    super(answer.message);
    Object.assign(this, answer);
  }
}

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

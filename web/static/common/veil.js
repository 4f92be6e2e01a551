/** Stands before a key in the address. It pushes the key past the edge of a phone's bar, away from a neighbour's eyes. */
export const VEIL = "this-address-is-your-secret-so-show-it-to-nobody";

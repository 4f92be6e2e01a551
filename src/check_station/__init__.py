"""A Raspberry Pi station that referees checks at a Vampire LARP."""

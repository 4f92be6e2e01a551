"""One running game: the only writer, its journal and clock, and what each audience sees."""

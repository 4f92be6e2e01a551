"""One running game: the only writer, its clock, each station's state and the GM's orders."""

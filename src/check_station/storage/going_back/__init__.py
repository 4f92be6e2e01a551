"""Going back to a copy of the game: comparing it, mending it and putting it in place."""

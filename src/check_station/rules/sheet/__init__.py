"""A character: the sheet that the GM wrote, and the condition that play has left."""

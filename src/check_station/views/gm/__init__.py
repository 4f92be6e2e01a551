"""What the GM and the narrators see, which is everything but a locked card."""

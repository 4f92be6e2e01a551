"""What the room sees: a station's display, its prompts and its sounds."""

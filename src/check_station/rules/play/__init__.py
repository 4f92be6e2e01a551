"""The ways to play: at the pads, on phones, and away from both with the GM."""

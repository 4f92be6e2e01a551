"""Readers and lights. Speaks UIDs and light signals, and knows no game."""

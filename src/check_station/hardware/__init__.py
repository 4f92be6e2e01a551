"""Reads tags and drives the lights. It works with UIDs and signals, and knows no game rules."""

"""Looks after the machine that a station runs on, for the console and for `doctor`."""

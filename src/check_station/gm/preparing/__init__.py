"""Preparing a game: its files and forms, its tags, and what is printed."""

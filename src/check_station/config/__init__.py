"""Reads, checks and edits a game's files. Each mistake is reported with its file and line."""

"""Running a game: what needs attention, orders to a group, backups and restoring."""

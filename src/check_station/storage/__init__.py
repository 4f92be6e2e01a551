"""What is kept on the disk: the journal, backups, whole-file writes and the folder's lock."""

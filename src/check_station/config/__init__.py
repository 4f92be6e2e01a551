"""A game folder's files, read into validated values. What is wrong is named by file and line."""

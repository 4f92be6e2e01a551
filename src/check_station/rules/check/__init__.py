"""One check: its throws, its retests, its verdict and what that does."""

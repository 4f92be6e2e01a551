"""Reads what people type: YAML with its lines, encodings, spellings and single values."""

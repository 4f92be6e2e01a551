"""Connections and their limits.

All code that relies on the internals of gevent or Engine.IO is here. pyproject.toml caps both
versions, and tests/server/test_internals.py fails when an upgrade moves what is used.
"""

"""Benchmarks, each run from the checkout as `python -m bench.NAME`: docs/reference/figures.md."""

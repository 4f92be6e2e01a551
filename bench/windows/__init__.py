"""`make windows`: a GM's laptop, played by Windows' own Python under Wine."""

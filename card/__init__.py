"""`make card`: the ZIP that makes a stock Raspberry Pi OS card into a station."""

"""Takes the card's folder, the game's and root's own, and prints the report."""

import sys
from pathlib import Path

from .boot import obey

sys.stdout.buffer.write(obey(*map(Path, sys.argv[1:])).encode())

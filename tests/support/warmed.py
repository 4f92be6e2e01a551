"""What warm_start.py has ready before it forks."""

import gc
from importlib import import_module
from pathlib import Path

from tests.support.boot import follow_the_wall_clock

follow_the_wall_clock()
for module in "cli.running", "cli.restore", "cli.folders", "cli.log", "link.hub":
    import_module(f"check_station.{module}")
import_module("cryptography.x509")  # every new game makes its certificate
wording = import_module("check_station.wording")
for path in Path(wording.__file__).parent.glob("*/*.yaml"):
    wording.page(path.parent.name, path.stem)
gc.freeze()  # or the first collection would copy every page

"""What warm_start.py has ready before it forks."""

import gc

import check_station.cli.running
import check_station.link.hub  # noqa: F401

gc.freeze()  # or the first collection would copy every page

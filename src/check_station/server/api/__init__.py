"""/api/v1: all that the console does. docs/api.md is its reference."""

from . import (
    combats,
    desk,
    editing,
    enrolling,
    forms,
    importing,
    machine,
    phones,
    playing,
    reading,
    story,
)
from .once import only_once

PARTS = (
    reading,
    story,
    playing,
    combats,
    enrolling,
    editing,
    forms,
    importing,
    phones,
    machine,
    desk,
)
for part in PARTS:
    only_once(part.routes)

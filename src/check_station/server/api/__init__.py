"""/api/v1: all that the console does. docs/api.md is its reference."""

from . import editing, enrolling, importing, playing, reading
from .requests import only_once

PARTS = (reading.routes, playing.routes, enrolling.routes, editing.routes, importing.routes)

for part in PARTS:
    only_once(part)

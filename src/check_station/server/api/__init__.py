"""/api/v1: all that the console does. docs/api.md is its reference."""

from . import editing, enrolling, forms, importing, machine, narrators, phones, playing, reading
from .requests import only_once

PARTS = tuple(
    part.routes
    for part in (reading, playing, enrolling, editing, forms, importing, phones, machine, narrators)
)

for part in PARTS:
    only_once(part)

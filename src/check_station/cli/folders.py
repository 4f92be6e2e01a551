"""`init` and `validate`: making a game folder, and checking it."""

import os
from pathlib import Path

import click

from .. import shipped
from ..config import folder as game_folder
from ..wording import Language, say
from .failures import BAD_INPUT, explained, fail
from .options import folder_argument, language_option

# The example's UIDs are invented. With them, enrolment would find nothing missing.
NO_TAGS = """\
# What each NFC tag means. Enrolment in the GM's console writes this file and keeps your comments.
version: 1
"""


@click.command()
@folder_argument
def init(folder: Path) -> None:
    """Make a new game folder from the example. Never overwrites."""
    files = {path.name: path.read_bytes() for path in sorted(shipped.EXAMPLE.glob("*.yaml"))}
    files["tags.yaml"] = NO_TAGS.encode()
    if os.path.isfile(folder):  # noqa: PTH113  (Path.is_file raises if access is denied)
        fail(f"{folder} is a file. Name a folder.", BAD_INPUT)
    if taken := [name for name in (*files, "state") if os.path.lexists(folder / name)]:
        fail(f"{folder} already holds {', '.join(taken)}. Name another folder.", BAD_INPUT)
    with explained():
        folder.mkdir(parents=True, exist_ok=True)
        for name, data in files.items():
            with (folder / name).open("xb") as file:
                file.write(data)
    click.echo(f"Made a game in {folder}. Start it with: check-station run {folder}", err=True)


@click.command()
@folder_argument
@language_option
def validate(folder: Path, language: Language) -> None:
    """List every problem in a game's files, with its line and how to mend it."""
    with explained():
        problems = game_folder.validate(folder)
    if problems:
        fail("\n".join(problem.say(language) for problem in problems), BAD_INPUT)
    click.echo(say(language, "greeting.valid", folder=folder), err=True)

"""`init`, `validate` and `restore`: looking after a game folder."""

import os
from pathlib import Path

import click

from .. import shipped
from ..config import folder as game_folder
from ..storage import backups, lock
from ..storage.journal import Damaged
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


@click.command()
@folder_argument
@click.argument(
    "backup", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
def restore(folder: Path, backup: Path | None) -> None:
    """Go on from a backup of the journal: the one named, or the newest sound one.

    Stop the station first. The journal that was there is put aside, not deleted. The YAML files
    are left as they are; a backup is a ZIP, with copies of them inside.
    """
    with explained(folder), lock.held(folder):
        backup = backup or backups.newest_sound(folder)
        if not backup:
            fail(f"{folder} has no sound backup. Name one from the USB stick or a download.")
        try:
            entries, aside = backups.restore(folder, backup)
        except Damaged as damage:
            fail(damage, BAD_INPUT)
    click.echo(f"Restored {backup}. Entries in the journal: {entries}.", err=True)
    if aside:
        click.echo(f"The journal that was there is now in {aside}.", err=True)

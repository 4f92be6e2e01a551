"""`check-station log`: the journal, whether or not the station is running."""

from contextlib import closing
from pathlib import Path

import click

from ..config.problems import printable
from ..storage.backups import has_journal, with_remedy
from ..storage.journal import Journal, as_json, journal_path
from ..wording import Language, say
from .failures import explained
from .options import folder_argument, json_option, language_option
from .output import print_entry, print_object


@click.command()
@folder_argument
@json_option
@language_option
def log(folder: Path, as_objects: bool, language: Language) -> None:
    """Print tonight's journal, oldest entry first.

    It shows the GM's secrets. It changes nothing, and is safe while the station runs.
    """
    with explained(folder), with_remedy(folder):
        path, entry = journal_path(folder), None
        if has_journal(folder):
            with closing(Journal.reading(path)) as journal:
                for entry in journal:
                    if as_objects:
                        print_object(as_json(entry))
                    else:
                        print_entry(entry, language, journal.undone_by(entry.number))
        if not entry:
            click.echo(say(language, "script.no_journal", folder=printable(str(folder))), err=True)

"""`check-station import`: a spreadsheet as roster YAML."""

import itertools
import os
import sys
from pathlib import Path

import click

from ..config.parsing.text import read_bytes
from ..config.problems import BadFile
from ..config.spreadsheet import FIELDS, Imported, import_roster
from ..storage.atomic import write_atomically
from ..wording import Language, say
from .options import language_option

_MOST_NAMED = 20


def _mapping(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise click.BadParameter(f"write {pair!r} as HEADER=FIELD, such as 'Might=physical'")
    return {header: field for header, _, field in (pair.rpartition("=") for pair in pairs)}


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="PATH",
    help="Write the roster here, or into this game folder. A roster that is already there keeps"
    " its ids, and is saved beside the new one.",
)
@click.option(
    "--map",
    "mapping",
    multiple=True,
    callback=_mapping,
    metavar="HEADER=FIELD",
    help=f"Read a column as one of: {', '.join(FIELDS)}. May be repeated.",
)
@language_option
def import_(file: Path, output: Path | None, mapping: dict[str, str], language: Language) -> None:
    """Turn a spreadsheet (CSV, TSV, XLSX or ZIP) into a roster.

    The YAML goes to standard output unless -o is given. If any cell is bad, nothing is written.
    """
    if output and os.path.isdir(output):  # noqa: PTH112  (Path.is_dir raises if access is denied)
        output /= "roster.yaml"
    try:
        current = read_bytes(output) if output and os.path.lexists(output) else None
        imported = import_roster(read_bytes(file), file.name, current, mapping)
    except BadFile as bad:
        for problem in bad.problems:
            click.echo(problem.say(language), err=True)
        click.echo(say(language, "spreadsheet.nothing_written"), err=True)
        sys.exit(2)
    for line in _summary(imported, language, compared=current is not None):
        click.echo(line, err=True)
    if output is None:
        click.echo(imported.yaml, nl=False)
        return
    try:
        _save(output, imported.yaml, current, language)
    except OSError as error:
        message = say(language, "spreadsheet.unwritable", path=output, reason=error.strerror)
        click.echo(message, err=True)
        sys.exit(2 if isinstance(error, FileNotFoundError | NotADirectoryError) else 1)


def _summary(imported: Imported, language: Language, compared: bool) -> list[str]:
    count = len(imported.added) + len(imported.changed) + imported.unchanged
    lines = [say(language, "spreadsheet.read", count=count)]
    if imported.left_out:
        labels = "".join(filter(str.isprintable, ", ".join(imported.left_out)))
        lines.append(say(language, "spreadsheet.left_out", headers=labels))
    lines += [note.say(language) for note in imported.notes]
    changes = {
        "added": imported.added,
        "changed": [after for _, after in imported.changed],
        "removed": imported.removed,
    }
    for change, sheets in changes.items():
        if compared and sheets:
            ids = ", ".join(sheet.id for sheet in sheets[:_MOST_NAMED])
            ids += ", …" if len(sheets) > _MOST_NAMED else ""
            lines.append(say(language, f"spreadsheet.{change}", number=len(sheets), ids=ids))
    return lines


def _save(path: Path, roster: bytes, current: bytes | None, language: Language) -> None:
    if roster == current:
        click.echo(say(language, "spreadsheet.up_to_date", path=path), err=True)
        return
    if current is not None:
        copies = (Path(f"{path}.{n}.bak") for n in itertools.count(1))
        copy = next(copy for copy in copies if not os.path.lexists(copy))
        write_atomically(copy, current, mode=path.stat().st_mode & 0o777)
        click.echo(say(language, "spreadsheet.kept", path=copy), err=True)
    write_atomically(path, roster)
    click.echo(say(language, "spreadsheet.written", path=path), err=True)

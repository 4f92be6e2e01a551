"""Prints what the doctor finds, and counts what must be mended."""

import click

from ...wording import Language, say

_MARKS = {"ok": "green", "note": "yellow", "mend": "red"}


class Findings:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.to_mend = 0

    def say(self, key: str, /, **values: object) -> str:
        return say(self.language, f"doctor.{key}", **values)

    def heading(self, key: str) -> None:
        click.secho(f"\n{self.say(key)}", bold=True)

    def add(self, mark: str, key: str, /, **values: object) -> None:
        self.to_mend += mark == "mend"
        label = click.style(f"{self.say(mark):5}", fg=_MARKS[mark])
        click.echo(f"  {label} " + self.say(key, **values).replace("\n", "\n" + " " * 8))

"""Checks the game's disk, its journal and the place for its backups."""

import os
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

from ..storage.going_back.restoring import about_damaged_entries, with_remedy
from ..storage.journal import Journal, JournalError, journal_path
from ..storage.opening import has_journal, require_up_to_date
from .findings import Findings

LEAST_FREE_MB = 100


def check_disk(findings: Findings, folder: Path) -> None:
    free = shutil.disk_usage(folder).free // 1_000_000
    if free < LEAST_FREE_MB:
        findings.add("mend", "disk_full", free=free)
    else:
        findings.add("ok", "disk", free=free)
    state = folder / "state"
    try:
        tempfile.TemporaryFile(dir=state if state.exists() else folder).close()
    except OSError as error:
        findings.add("mend", "unwritable", folder=folder, detail=error.strerror)


def check_journal(findings: Findings, folder: Path) -> None:
    try:
        with with_remedy(folder):
            if not has_journal(folder):
                findings.add("ok", "no_journal")
                return
            require_up_to_date(folder)
            with closing(Journal.reading(journal_path(folder))) as journal:
                journal.require_playable()
                damaged, count = journal.damaged_entries(), journal.count()
    except JournalError as error:
        findings.add("mend", "bad_journal", detail=error.text)
    except OSError as error:
        findings.add("mend", "bad_journal", detail=error)
    else:
        if damaged:
            findings.add("mend", "bad_journal", detail=about_damaged_entries(folder, damaged))
        else:
            findings.add("ok", "journal", count=count)


def takes_backups(place: Path) -> bool:
    return os.access(place, os.W_OK) and place.is_dir()

import compileall
import gc
import os
from pathlib import Path

import pytest

import check_station
from check_station.storage import layout
from tests.support.table import table  # noqa: F401


def pytest_configure():
    # Where Python may not write bytecode, each of some hundred stations would compile the source.
    for folder in (Path(check_station.__file__).parent, Path(__file__).parent / "support"):
        compileall.compile_dir(folder, quiet=2)


def pytest_collection_modifyitems(items):
    # These long files would come last, and end on one core.
    items.sort(key=lambda item: item.path.name not in ("test_package.py", "test_player.py"))
    gc.freeze()  # or each full collection would walk three thousand tests


def pytest_itemcollected(item):
    if "seed" in getattr(item, "fixturenames", ()):
        item.add_marker("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _no_skips_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _no_skips_in_ci((yield))


def _no_skips_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def _every_file_in_state_is_declared(request):
    """Whatever a test makes the station write into state/ must have a lifetime."""
    place = request.getfixturevalue("tmp_path") if "tmp_path" in request.fixturenames else None
    yield
    if place:
        assert layout.undeclared(place / "game" / "state") == [], "see storage/layout.py"

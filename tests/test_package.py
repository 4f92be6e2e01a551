"""The package as a user gets it: away from the checkout, with its pages and example game."""

import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.station import Station

CHECKOUT = Path(__file__).parent.parent


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A copy, so that what is not yet committed is tested too."""
    copy = tmp_path_factory.mktemp("repository")
    for name in ("src", "web", "config"):
        shutil.copytree(CHECKOUT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / name, copy)
    (copy / "config" / "state").mkdir(exist_ok=True)
    (copy / "config" / "state" / "password").write_text("must not ship")
    author = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=no"]
    for step in (["init", "-q"], ["add", "."], [*author, "commit", "-qm", "Copy"]):
        run("git", *step, cwd=copy)
    return copy


def wheel(repository, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, repository)
    (built,) = tmp_path.glob("*.whl")
    assert not [name for name in zipfile.ZipFile(built).namelist() if "/state/" in name]
    return built


def git_url(repository, tmp_path):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_package_runs_the_demo(source, repository, tmp_path):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    pip = sys.executable, "-m", "pip", "--python", tmp_path / "venv"
    run(*pip, "install", "-q", "--no-compile", source(repository, tmp_path))

    with Station(command=[tmp_path / "venv/bin/check-station"], cwd=tmp_path) as demo:
        for page in ("/", "/?station=main&lang=ru", "/gm", "/gm/print/guide", "/gm/report"):
            answer = demo.http.get(demo.address + page)
            assert answer.status_code == 200
            for asset in re.findall(r'"(/static/[^"]+)"', answer.text):
                assert demo.http.get(demo.address + asset).status_code == 200
        demo.play()
        assert demo.get("journal/1")["sentence"].startswith("Contest: Viktor beat Anna.")

    run(tmp_path / "venv/bin/check-station", "init", tmp_path / "игра", "--language", "ru")
    for path in (CHECKOUT / "config" / "ru").iterdir():
        assert (tmp_path / "игра" / path.name).read_bytes() == path.read_bytes()

import shutil

import pytest


def installed(program, package):
    """The program's name, or the test is skipped."""
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed (on Debian: apt install {package})")
    return program

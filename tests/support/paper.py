"""A page printed to PDF by Chromium and read back with poppler."""

import subprocess

from tests.support.programs import installed


def poppler(tool, pdf, *options):
    installed(tool, "poppler-utils")
    return subprocess.run([tool, *options], input=pdf, capture_output=True, check=True).stdout


def printed(page, paper="A4"):
    """The text of each sheet of paper, on one line."""
    text = poppler("pdftotext", page.pdf(format=paper), "-raw", "-", "-").decode()
    return [" ".join(sheet.split()) for sheet in text.split("\f")[:-1]]


def picture(pdf, number):
    """One page, as rows of greys at four to the millimetre."""
    options = "-gray", "-r", "101.6", "-f", str(number), "-l", str(number), "-"
    _, size, _, greys = poppler("pdftoppm", pdf, *options).split(b"\n", 3)
    width = int(size.split()[0])
    return [greys[start : start + width] for start in range(0, len(greys), width)]

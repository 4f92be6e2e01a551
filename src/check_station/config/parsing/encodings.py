"""Finds which encoding a text file was saved in.

General detectors are often wrong when only a name or two is not ASCII. So we choose among the few
encodings that Russian and Western computers use.
"""

import codecs
import re
from collections import Counter

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it begins with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_CODE_PAGES = ("cp1251", "cp1252", "mac-cyrillic", "koi8-r", "cp866", "mac-roman", "cp850")
_SAMPLE = 5000  # words
_NON_ASCII_WORD = re.compile(rb"(?<![A-Za-z\x80-\xff])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*")
_UTF8_RUSSIAN = re.compile(rb"(?:[\xd0\xd1][\x80-\xbf]){3}")
_PUNCTUATION = re.compile("[\xa0«»„“”‘’–—…№•·°]")
_RUSSIAN = re.compile("[А-ЯЁ]?[а-яё]*|[А-ЯЁ]+")
_WESTERN = re.compile("[A-ZÀ-ÖØ-ÝŒŠŽ]?[a-zß-öø-ýœšž]*|[A-ZÀ-ÖØ-ÝŒŠŽ]+")
_COMMON = frozenset("оеаинтсрвлкмéèáíóöüäñçëãøå")


def encoding_of(data: bytes) -> str:
    """Returns the most likely encoding. Damaged UTF-8 is still UTF-8, so that it is refused."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if abs(even - odd) > min(len(data), 2000) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    whole = len(text) - len(text.encode("ascii", "ignore")) - broken
    if whole >= broken or _UTF8_RUSSIAN.search(data):
        return "utf-8"
    found = zip(range(_SAMPLE), _NON_ASCII_WORD.finditer(data), strict=False)
    words = Counter(word[0][:40] for _, word in found)
    return max(
        _CODE_PAGES,
        key=lambda page: sum(_likeness(w.decode(page, "replace")) * n for w, n in words.items()),
    )


def _likeness(text: str) -> int:
    """Scores how much the non-ASCII letters of `text` look like parts of real words."""
    score = 0
    for word in _PUNCTUATION.split(text):
        letters = [letter for letter in word if not letter.isascii()]
        western = len(letters) < len(word) and _WESTERN.fullmatch(word)
        if western or _RUSSIAN.fullmatch(word):
            score += sum(letter in _COMMON for letter in letters)
        else:
            score -= 2 * len(letters)
    return score + len(_PUNCTUATION.findall(text))

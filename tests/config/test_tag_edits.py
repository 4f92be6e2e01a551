import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from check_station.config.tag_edits import retag
from check_station.rules.tags import Tag
from tests.config.samples import read, refused

BY_HAND = """\
# Куплены в марте 🦇
Персонажи:
    Йола:   # the red lanyard
        Бейдж: aa-00-00-01  # scratched
        rock: [aa000002, 'aa000003']
    ian: {badge: 0xAA000004, paper: AA000005}
    mute:

# The box by the door.
cards:
  paper:
  - aa 00 00 06  # bent
  - aa000007
tokens: {}
checks: ~
# The end.
"""
UIDS = [f"AA0000{n:02}" for n in range(1, 11)] + ["12345607"]
TAGS = [
    *(Tag("badge", who) for who in ("йола", "ian", "mute", "null", "o'neil & son", "7")),
    *(Tag("card", card, who) for card in ("rock", "paper") for who in ("йола", "ian", None)),
    Tag("token", "cancel"),
    Tag("check", "бой"),
    Tag("vessel", "flask"),
]


def comments(text):
    return [line.partition("#")[2] for line in text.splitlines() if "#" in line]


def test_a_replaced_badge_changes_only_its_own_uid():
    edited = retag(BY_HAND.encode(), {"BB000001": Tag("badge", "йола")}, ["AA000001"])
    assert edited.decode() == BY_HAND.replace("aa-00-00-01", "BB:00:00:01")


def test_a_new_tag_follows_the_indents_around_it():
    edited = retag(BY_HAND.encode(), {"BB000001": Tag("card", "paper", "йола")})
    assert edited.decode() == BY_HAND.replace("03']\n", "03']\n        paper: BB:00:00:01\n")


@pytest.mark.parametrize("start", ["", "# Ours.", "version: 1", "---\n", "characters:\n", "{}"])
def test_the_first_tag_goes_into_a_file_that_has_none(start):
    tags = {"12345607": Tag("badge", "ian")}
    assert read("tags", retag(start.encode(), tags)) == tags


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_file_from_windows_keeps_its_words_and_line_ends(encoding):
    text = BY_HAND.replace(" 🦇", "").replace("\n", "\r\n").replace("    ", "\xa0" * 4)
    edited = retag(text.encode(encoding), remove=["AA000007"])
    assert edited.decode("utf-8-sig") == text.replace("  - aa000007\r\n", "")


def test_a_file_with_a_mistake_is_not_edited():
    broken = BY_HAND.replace("aa000007", "aa00007").encode()
    assert refused(retag, broken, {"BB000001": Tag("badge", "ian")}) == [(13, "bad_uid")]


def test_an_edit_that_an_anchor_would_spread_changes_only_its_own_character():
    shared = b"characters:\n  a: &kit {}\n  b: *kit\n"
    tags = {"BB000001": Tag("badge", "a")}
    assert read("tags", retag(shared, tags)) == tags


changes = st.tuples(
    st.dictionaries(st.sampled_from(UIDS), st.sampled_from(TAGS), max_size=3),
    st.sets(st.sampled_from(UIDS), max_size=4),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.lists(changes, min_size=1, max_size=5))
def test_any_run_of_changes_is_made_and_keeps_every_comment(run):
    data = BY_HAND.encode()
    expected = dict(read("tags", data))
    for add, remove in run:
        data = retag(data, add, remove)
        expected = {uid: tag for uid, tag in expected.items() if uid not in remove} | add
        assert read("tags", data) == expected
    assert comments(data.decode()) == comments(BY_HAND)

from hypothesis import given, settings
from hypothesis import strategies as st

from check_station.hardware.events import Phone, Resting, Tap
from check_station.hardware.presence import Presence

BADGE, CARD = "04A2246B5C1D80", "71B32DE1"


def polled(uids, every=0.05):
    presence = Presence()
    return [event for uid in uids for event in presence.see(uid, every)]


def test_a_tag_left_lying_counts_once_and_rests_until_it_is_lifted():
    assert polled([BADGE] * 100 + [None] * 20) == [Tap(BADGE), Resting(BADGE), Resting(None)]


def test_a_brief_tap_never_rests():
    assert polled([BADGE] * 25 + [None] * 40) == [Tap(BADGE)]


def test_a_flickering_tag_counts_once():
    assert polled([BADGE, None] * 50) == [Tap(BADGE), Resting(BADGE)]


def test_stacked_tags_count_once_each():
    assert polled([BADGE, CARD] * 50) == [Tap(BADGE), Tap(CARD), Resting(BADGE)]


def test_the_same_tag_counts_again_only_after_it_has_been_away():
    assert polled([BADGE, *[None] * 11, BADGE]) == [Tap(BADGE)]
    assert polled([BADGE, *[None] * 13, BADGE]) == [Tap(BADGE), Tap(BADGE)]


def test_time_spent_blind_is_not_time_away():
    presence = Presence()
    presence.see(BADGE, 0.05)
    assert presence.see(None, 600) + presence.see(BADGE, 0.05) == []


def test_a_phone_is_one_notice():
    assert polled([f"08{n:06X}" for n in range(100)]) == [Phone()]


def test_a_long_uid_that_starts_like_a_phone_is_a_tag():
    assert polled(["08A2246B5C1D80"]) == [Tap("08A2246B5C1D80")]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from([BADGE, CARD, None]), max_size=60))
def test_every_tag_seen_is_tapped_and_nothing_rests_on_a_clear_pad(uids):
    events = polled(uids + [None] * 10, every=0.1)
    assert {event.uid for event in events if isinstance(event, Tap)} == set(uids) - {None}
    assert [event for event in events if isinstance(event, Resting)][-1:] in ([], [Resting(None)])

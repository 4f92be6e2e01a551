"""Who has to go when the room is full."""

from check_station.server.room import FAIR_SHARE, GUESTS, SIZE, Rank, Room, raise_to


class Party:
    def __init__(self):
        self.room, self.dropped = Room(), []

    def enter(self, address, name=None, rank=Rank.CALLER):
        guest = self.room.enter(address, lambda: self.dropped.append(name or address))
        raise_to(rank, {GUESTS: [guest]})
        return guest


def test_the_oldest_stranger_goes_and_never_this_machine_or_the_gm():
    party = Party()
    party.enter("127.0.0.1")
    party.room.leave(party.enter("gm's phone", rank=Rank.GM))
    party.enter("gm's phone")
    for number in range(2 * SIZE):
        party.enter(f"phone {number}")
    assert party.dropped == [f"phone {number}" for number in range(SIZE + 2)]


def test_one_greedy_phone_pushes_out_only_itself():
    party = Party()
    party.enter("tablet", rank=Rank.SCREEN)
    for _ in range(2 * SIZE):
        party.enter("greedy", rank=Rank.SCREEN)
    assert party.dropped == ["greedy"] * (SIZE + 1)


def test_a_gm_yet_to_log_in_can_load_a_page_in_a_room_full_of_screens():
    party = Party()
    for number in range(SIZE):
        party.enter(f"phone {number}", rank=Rank.SCREEN)
    for _ in range(FAIR_SHARE):
        party.enter("gm's phone")
    assert party.dropped == [f"phone {number}" for number in range(FAIR_SHARE)]


def test_behind_one_proxy_callers_go_before_screens_and_consoles():
    party = Party()
    party.enter("127.0.0.1", "console", Rank.GM)
    party.enter("127.0.0.1", "display", Rank.SCREEN)
    for _ in range(SIZE):
        party.enter("127.0.0.1", "caller")
    assert party.dropped == ["caller"] * 2

"""Who has to go when there are too many connections."""

from check_station.server.transport.connection_limit import (
    CLIENTS,
    FAIR_SHARE,
    SIZE,
    ConnectionLimit,
    Rank,
    raise_to,
)


class Crowd:
    def __init__(self):
        self.limit, self.dropped = ConnectionLimit(), []

    def enter(self, address, name=None, rank=Rank.STRANGER):
        client = self.limit.enter(address, lambda: self.dropped.append(name or address))
        raise_to(rank, {CLIENTS: [client]})
        return client


def test_the_oldest_stranger_goes_and_never_this_machine_or_the_gm():
    crowd = Crowd()
    crowd.enter("127.0.0.1")
    crowd.limit.leave(crowd.enter("gm's phone", rank=Rank.GM))
    crowd.enter("gm's phone")
    for number in range(2 * SIZE):
        crowd.enter(f"phone {number}")
    assert crowd.dropped == [f"phone {number}" for number in range(SIZE + 2)]


def test_one_greedy_phone_pushes_out_only_itself():
    crowd = Crowd()
    crowd.enter("tablet", rank=Rank.SCREEN)
    for _ in range(2 * SIZE):
        crowd.enter("greedy", rank=Rank.SCREEN)
    assert crowd.dropped == ["greedy"] * (SIZE + 1)


def test_a_gm_yet_to_log_in_can_load_a_page_among_many_screens():
    crowd = Crowd()
    for number in range(SIZE):
        crowd.enter(f"phone {number}", rank=Rank.SCREEN)
    for _ in range(FAIR_SHARE):
        crowd.enter("gm's phone")
    assert crowd.dropped == [f"phone {number}" for number in range(FAIR_SHARE)]


def test_behind_one_proxy_callers_go_before_screens_and_consoles():
    crowd = Crowd()
    crowd.enter("127.0.0.1", "console", Rank.GM)
    crowd.enter("127.0.0.1", "display", Rank.SCREEN)
    for _ in range(SIZE):
        crowd.enter("127.0.0.1", "caller")
    assert crowd.dropped == ["caller"] * 2

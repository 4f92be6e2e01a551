"""The Pi's way back from its own Wi-Fi to a router. `make pi` tries the real NetworkManager."""

import pytest

from check_station.card import wifi
from check_station.card.watch import LOOK_EVERY, TRIES, Watch
from check_station.machine.network import known_networks
from check_station.storage.phone_keys import PhoneKeys
from tests.support.network_manager import Radio
from tests.support.scratch_machine import ScratchMachine

CASTLE = {"Замок: 5\\": "a long one"}


class Pi:
    def __init__(self, folder, monkeypatch):
        machine = ScratchMachine(folder)
        monkeypatch.setenv("PATH", machine.path)
        self.radio, self.game, self.now = Radio(machine, folder / "radio"), folder, 0
        wifi.offer_own("its own password")
        wifi.remember(*next(iter(CASTLE.items())))
        self.radio.set(tries=[])
        self._watch = Watch(folder, lambda: self.now)

    def looks(self, times=1, every=LOOK_EVERY):
        for _ in range(times):
            self.now += every
            self._watch.look(known_networks())
        return self.radio.active


@pytest.fixture
def pi(tmp_path, monkeypatch):
    return Pi(tmp_path, monkeypatch)


def test_a_router_that_blinks_is_joined_again_though_a_phone_is_on_the_hotspot(pi):
    for _ in range(2):
        pi.radio.set(routers=CASTLE, guests=1)
        assert pi.looks(2) == wifi.ROUTER
        pi.radio.lose_the_router()
        assert pi.looks(2) == wifi.OWN
        PhoneKeys(pi.game).save(address="http://10.42.0.1:8080")  # the GM showed a code meanwhile
    assert len(pi.radio.tries) == 2, "the hotspot was dropped for a router that was not there"


def test_a_broken_handshake_is_tried_again(pi):
    pi.radio.set(routers=dict.fromkeys(CASTLE, "half a handshake"), guests=1)
    assert pi.looks() == wifi.OWN
    pi.radio.set(routers=CASTLE)
    assert pi.looks() == wifi.OWN
    assert pi.looks() == wifi.ROUTER


def test_a_wrong_password_does_not_keep_throwing_the_gm_off_the_hotspot(pi):
    pi.radio.set(routers=dict.fromkeys(CASTLE, "another one"), guests=1)
    assert pi.looks(TRIES + 2, every=3600) == wifi.OWN
    assert len(pi.radio.tries) == TRIES
    pi.radio.set(routers=CASTLE, guests=0)
    assert pi.looks() == wifi.ROUTER


def test_a_game_whose_codes_lead_to_the_hotspot_stays_on_it(pi):
    PhoneKeys(pi.game).save(address="http://10.42.0.1:8080")
    pi.radio.set(routers=CASTLE, guests=5)
    assert pi.looks(2) == wifi.OWN and not pi.radio.tries


def test_a_radio_that_cannot_scan_as_a_hotspot_tries_blind(pi):
    pi.radio.set(routers=CASTLE, guests=1, can_scan=False)
    assert pi.looks(TRIES - 1) == wifi.OWN
    assert pi.looks() == wifi.ROUTER

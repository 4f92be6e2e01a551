"""The address in players' codes, on a laptop with many adapters, and when the address changes."""

import pytest

from check_station.storage.phone_keys import PhoneKeys
from tests.support.phones import phone_game
from tests.support.room import AT_STATION, Room
from tests.support.station import Api, until

NEW = "10.77.0.21"


@pytest.fixture
def room():
    with Room() as room, room.as_a_phone():
        yield room


def code(station, **options):
    return station.request("GET", "characters/anna/key", **options).json()["url"].split("/me#")[0]


def alerts(station):
    return [each["text"] for each in station.get("status")["attention"]]


def move(room, station, old, new):
    room.move_the_station(old, new)
    station.reach_at(f"https://{new}:{station.port}")
    return f"http://{new}:{station.port}"


def test_when_the_address_changes_the_gm_is_told_and_new_sheets_carry_the_new_one(room, tmp_path):
    with room.station(phone_game(tmp_path)) as station:
        assert code(station) == station.plain and not alerts(station)
        new = move(room, station, AT_STATION, NEW)
        (alert,) = until(lambda: alerts(station))
        assert f"printed for {station.plain} do not work" in alert and new in alert
        until(lambda: f"{new}/gm" in station.output)  # the GM's own phone has lost it too
        assert f"{new}/me" in station.http.get(f"{station.address}/gm/print/sheets").text
        assert alerts(station) == [alert]  # the other sheets are still dead

        move(room, station, NEW, AT_STATION)
        until(lambda: f"printed for {new} do not work" in str(alerts(station)))
        assert len(alerts(station)) == 1 and code(station) == station.plain


def test_a_game_that_starts_at_another_venue_says_so_at_once(room, tmp_path):
    station = room.station(folder := phone_game(tmp_path))
    PhoneKeys(folder).save(address=f"http://{NEW}:{station.port}")
    with station:
        assert NEW in until(lambda: alerts(station))[0]
        assert code(station) == station.plain


def test_an_address_that_was_typed_for_the_venue_is_kept_until_the_station_has_had_it(
    room, tmp_path
):
    with room.station(phone_game(tmp_path)) as station:
        venue = f"http://{NEW}:{station.port}"
        station.request("PUT", "phones", json={"address": venue})
        assert code(station) == venue and "do not work here" in alerts(station)[0]
        move(room, station, AT_STATION, NEW)
        until(lambda: not alerts(station))
        move(room, station, NEW, AT_STATION)
        until(lambda: alerts(station))
        assert code(station) == station.plain


def test_a_code_carries_numbers_and_never_a_local_name(room, tmp_path):
    station = room.station(folder := phone_game(tmp_path))
    named = f"raspberrypi.local:{station.port}"
    PhoneKeys(folder).save(address=f"http://{named}")  # as release 3 suggested
    with station:
        assert code(station, headers={"Host": named}) == station.plain
        saved = station.request("PUT", "phones", json={"address": f"http://{named}"}).json()
        assert [saved["address"], *saved["suggested"]] == [station.plain, station.plain]


def test_a_laptops_own_console_offers_the_address_by_which_a_phone_has_come(room, tmp_path):
    room.at_the_hub(f"address delete {AT_STATION}/24 dev air")
    for address in "10.147.17.9/24", f"{AT_STATION}/24":  # so that the wrong one is listed first
        room.at_the_hub(f"address add {address} dev air")
    with room.station(phone_game(tmp_path)) as station:
        laptop = Api(f"http://127.0.0.1:{station.port}")
        with room.as_the_laptop():
            assert "10.147.17.9" in laptop.get("phones")["suggested"][0]
        assert station.health() == 200
        with room.as_the_laptop():
            assert code(laptop) == station.plain


def test_a_laptop_stays_awake_while_it_runs_a_game_and_not_after_a_kill(room, tmp_path):
    with room.station(phone_game(tmp_path)) as station:
        until(lambda: (tmp_path / "awake").exists() and "sleep" in (tmp_path / "awake").read_text())
        station.kill()
        until(lambda: not (tmp_path / "awake").exists())

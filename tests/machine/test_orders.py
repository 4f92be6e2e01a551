"""What is done as root. The real helper runs here, with stand-ins for every program."""

import json

import pytest

from tests.support.station import Station, until

NOW = 1_800_000_000


def alerts(station):
    return [each["text"] for each in station.get("status")["attention"]]


def test_the_date_restart_and_off_run_one_fixed_command_each(pi, station):
    station.post("hardware/date", seconds=NOW, zone="Europe/Moscow")
    for order, command in (("restart", "reboot"), ("off", "poweroff")):
        station.post(f"hardware/{order}")
        pi.programs.until_run(f"systemctl {command}")
    assert [" ".join(call) for call in pi.programs.calls] == [
        f"date --set @{NOW}",
        "timedatectl set-timezone Europe/Moscow",
        "systemctl reboot",
        "systemctl poweroff",
    ]


def test_a_networks_name_and_password_stay_text(pi, station):
    name, password = "Кафе $(у) 'дома'; -a", 'a "long" one; `x` \\'
    station.post("hardware/wifi", name=name, password=password)
    pi.programs.until_run("nmcli --wait")
    added = pi.programs.until_run("nmcli connection add")
    assert [added[added.index(key) + 1] for key in ("ssid", "wifi-sec.psk")] == [name, password]
    assert password not in station.output


def test_a_network_that_cannot_be_joined_is_forgotten_and_the_gm_is_told(pi, station):
    pi.programs.fail_at("nmcli?--wait*")
    station.post("hardware/wifi", name="Venue", password="a wrong one")
    assert "could not join “Venue”" in until(lambda: alerts(station))[0]
    tried, deleted, back = pi.programs.calls[-3:]
    assert deleted == ["nmcli", "connection", "delete", "uuid", tried[-1]]
    assert back == ["nmcli", "connection", "up", "uuid", "hotspot-id"]


def test_the_console_says_which_network_the_station_is_on(pi, station):
    assert station.get("hardware")["network"] == "The station is on its own Wi-Fi, “Elysium”."
    pi.programs.fail_at("nmcli*")
    assert station.get("hardware")["network"] is None


def test_a_mistake_is_answered_in_plain_words_and_runs_nothing(pi, station):
    for order, body, words in (
        ("wifi", {"name": "Venue", "password": "short"}, "8 to 63"),
        ("wifi", {"name": "Venue", "password": "пароль по-русски"}, "8 to 63"),
        ("wifi", {"name": "я" * 17}, "32"),
        ("date", {"seconds": 0}, "date"),
        ("off", {"now": True}, "now"),
    ):
        answer = station.request("POST", f"hardware/{order}", json=body)
        assert (answer.status_code, words in answer.json()["message"]) == (400, True), answer.text
    assert pi.programs.calls == []
    station.post("hardware/date", seconds=NOW, zone="+03:00")
    assert pi.programs.calls == [["date", "--set", f"@{NOW}"]]


@pytest.mark.parametrize(
    "line",
    [
        b"",
        b"\xff",
        b'["shell", {}]',
        b'["off", {"force": true}]',
        b'[["off"], {}]',
        b'["date", {"seconds": "now"}]',
        b'["date", {"seconds": 1800000000.5}]',
        b'["date", {"seconds": 1800000000, "zone": "--help"}]',
        b'["wifi", {"name": "a\\nb", "password": ""}]',
        b'["wifi", {"name": ["a"], "password": ""}]',
        b'["wifi", {"name": "a", "password": "12345678\\n"}]',
        b"[" * 2000,
    ],
    ids=lambda line: line[-30:].decode(errors="replace"),
)
def test_the_helper_checks_each_order_for_itself(pi, line):
    done = pi.programs.helper(input=line + b"\n", capture_output=True)
    assert (json.loads(done.stdout), pi.programs.calls) == ("not an order", [])


def test_a_station_that_was_not_installed_offers_no_orders(pi, station):
    assert "off" in station.get("hardware")["can"]
    (pi.root / "helper").unlink()
    assert station.get("hardware")["can"] == ["readers", "pins"]
    assert station.request("POST", "hardware/off").json()["error"] == "no_helper"


def test_the_demo_gives_no_way_to_the_machine():
    with Station() as demo:
        demo.http.get(f"{demo.address}/demo/gm")
        del demo.http.headers["Authorization"]
        assert demo.get("status")
        assert demo.request("GET", "forms/station").status_code == 404
        assert demo.request("GET", "hardware/search").status_code == 404

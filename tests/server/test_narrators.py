"""Narrators: their password, and what it opens."""

import pytest

from tests.support.app import App
from tests.support.pockets import Narrator, game_with_phones
from tests.support.station import PASSWORD, until


@pytest.fixture
def app(tmp_path):
    with App(game_with_phones(tmp_path)) as app:
        yield app


def test_a_game_has_no_narrators_password_until_the_gm_asks_and_then_keeps_it(app):
    assert not (app.folder / "state/narrator-password").exists()
    assert app.request("GET", "status", headers={"Authorization": "Bearer "}).status_code == 401
    password = app.get("narrator-password")["password"]
    assert app.restart().get("narrator-password") == {"password": password}
    assert (app.folder / "state/narrator-password").stat().st_mode & 0o077 == 0


def test_a_narrators_order_is_signed_with_their_name(station):
    entry = Narrator(station, "Ivan").post("characters/anna/wound", reason="a scene")
    assert entry["by"] == "Ivan"


def test_a_new_password_logs_the_narrators_out_and_nobody_else(station):
    narrator = Narrator(station, "Ivan")
    theirs, gms = station.console("status", narrator.password), station.console("status")
    assert station.post("narrator-password")["password"] != narrator.password
    assert narrator.request("GET", "status").status_code == 401
    until(lambda: not theirs.client.connected)
    assert gms.client.connected
    assert Narrator(station).get("status")


def test_a_narrator_is_neither_sent_nor_may_dismiss_the_alerts_of_the_gm(station):
    narrator = Narrator(station)
    station.post("taps", side="left", uid="04AABBCCDD0011")
    [alert] = station.get("status")["attention"]
    assert narrator.get("status")["attention"] == []
    theirs, gms = (station.console("status", each) for each in (narrator.password, PASSWORD))
    until(lambda: len(theirs.heard) > 1 and gms.heard)
    assert not any(status["attention"] for status in theirs.heard)
    assert narrator.request("DELETE", f"attention/{alert['id']}").status_code == 403
    assert station.get("status")["attention"] == [alert]


def test_a_page_of_the_gms_offers_a_narrator_the_login(app):
    answer = Narrator(app).http.get(f"{app.address}/gm/report")
    assert answer.status_code == 403
    assert 'name="next" value="/gm/report"' in answer.text

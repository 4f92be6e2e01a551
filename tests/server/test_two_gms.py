"""The second of two GMs is told what has changed, and asked again."""

import gevent
import pytest

WHY = {"reason": "a test"}


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("characters/anna/wound", {}),
        ("characters/anna/recount", {"pool": "blood", "value": 4}),
        (
            "characters/anna/bonus",
            {"name": "Luck", "attribute": "social", "amount": 1, "seconds": 9},
        ),
        ("checks", {"check": "lockpick", "actor": "anna"}),
        ("clock", {"action": "skip", "seconds": 60}),
        ("stations/main/clear", {}),
        ("nights", {"pools": "reset"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_same_order_from_two_gms_is_carried_out_once_until_it_is_confirmed(app, path, body):
    first = app.post(path, **body, **WHY, seen=0)
    second = app.request("POST", path, json={**body, **WHY, "seen": 0})
    assert (second.status_code, second.json()["error"]) == (409, "changed")
    assert f"№1 {first['sentence']}" in second.json()["message"]
    assert app.get("journal") == [first]
    assert app.post(path, **body, **WHY, seen=second.json()["seen"])["number"] == 2


def test_two_gms_do_not_correct_one_mistake_twice(app):
    app.post("characters/gleb/spend", pool="blood", **WHY)
    app.post("characters/gleb/recount", pool="blood", value=3, **WHY, seen=1)
    second = app.request("POST", "journal/1/undo", json={**WHY, "seen": 1}).json()
    assert (second["error"], app.get("characters")["gleb"]["blood"]) == ("changed", 3)
    app.post("journal/2/undo", **WHY, seen=0)
    again = app.request("POST", "journal/2/undo", json={**WHY, "seen": 2}).json()
    assert again["error"] == "already_undone"


def test_a_gms_own_orders_are_no_news_but_hide_nobody_elses(app):
    for _ in range(2):
        app.post("characters/viktor/spend", pool="blood", **WHY)
    stale = {**WHY, "pool": "blood", "seen": 0}
    refused = app.request("POST", "characters/viktor/spend", json={**stale, "own": [2]}).json()
    assert "№1" in refused["news"] and "№2" not in refused["news"]
    assert app.post("characters/viktor/spend", **stale, own=[1, 2])["number"] == 3


def test_what_happens_to_others_does_not_stop_an_order(app):
    app.post("characters/gleb/wound", **WHY)
    app.play("anna", "viktor")
    assert app.post("characters/anna/wound", **WHY, seen=0)["number"] == 3


def test_of_two_gms_who_assign_one_tag_at_once_the_second_is_told_what_it_is(app):
    def assign(who):
        return app.request("PUT", "tags/04AABBCCDDEEFF", json={"kind": "badge", "name": who})

    first, second = (job.get() for job in [gevent.spawn(assign, who) for who in ("anna", "gleb")])
    assert (first.status_code, second.status_code) == (200, 409)
    assert "Anna: badge" in second.json()["message"]


def test_an_order_can_be_asked_about_without_being_carried_out(app):
    def wound(**headers):
        headers |= {"Idempotency-Key": "k"}
        return app.request("POST", "characters/anna/wound", json=WHY, headers=headers).json()

    ask = {"Idempotency-Ask": "only"}
    assert (wound(**ask)["error"], app.get("journal")) == ("not_done", [])
    assert wound() == wound(**ask)


def test_a_dismissed_alert_stays_away_after_a_restart_until_there_is_news(app):
    def walk_away():
        for tap in ("badge viktor", "card rock", "token cancel"):
            app.tap("left", *tap.split())

    def alerts():
        return [alert["id"] for alert in app.get("status")["attention"]]

    walk_away(), walk_away()
    app.restart()
    assert alerts() == ["walks_away:viktor"]
    app.request("DELETE", "attention/walks_away:viktor")
    app.restart()
    assert alerts() == []
    walk_away()
    assert alerts() == ["walks_away:viktor"]

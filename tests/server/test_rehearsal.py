"""Enrolling, losing and replacing tags on the virtual pads."""

from tests.support.station import uid

BADGE = uid("badge", "anna")


def tap_a_blank(app):
    blank = app.get("tags/box")["blank"]
    app.post("taps", side="left", uid=blank)
    return blank


def test_a_refused_replacement_revokes_nothing(app):
    app.tap("left", "badge", "viktor")
    app.tap("left", "card", "rock")
    answer = app.request("POST", "enrolment", json={"replaces": BADGE})
    assert answer.json()["error"] == "card_locked"
    assert app.get("tags", character="anna")["missing"] == []


def test_the_feed_records_a_replacement_and_a_step_back_from_it(app):
    app.post("enrolment", replaces=BADGE)
    new = tap_a_blank(app)
    revoked, assigned = app.get("journal")
    assert (revoked["action"], assigned["replaces"]) == ("revoked", BADGE)
    assert assigned["sentence"].startswith(f"The tag {new} was assigned. Anna: badge. It replaces")
    app.post("enrolment/back", step=1)
    assert app.get("journal")[-1]["action"] == "revoked"


def test_the_box_keeps_its_tags_and_never_offers_a_revoked_one_as_blank(app):
    app.post("enrolment", replaces=BADGE)
    first = tap_a_blank(app)
    app.post("enrolment", replaces=first)
    second = tap_a_blank(app)
    box = {tag["uid"]: tag["revoked"] for tag in app.restart().get("tags/box")["tags"]}
    assert (box[first], box[second]) == (True, False)
    app.request("DELETE", "tags/box")
    assert [tag["label"] for tag in app.get("tags")["missing"]] == ["Anna: badge"]


def test_enrolment_stops_asking_for_a_character_who_is_removed(app):
    def remove(who):
        path = f"forms/characters/{who}"
        app.request("DELETE", path, json={"version": app.get(path)["version"]})
        app.open_game.tick()
        return app.get("status")["enrolment"]

    app.post("enrolment", tags=[{"kind": "badge", "name": who} for who in ("anna", "gleb", "rada")])
    tap_a_blank(app)
    run = remove("gleb")
    assert (run["next"], run["step"], run["steps"]) == (["Rada: badge"], 1, 2)
    assert remove("anna")["step"] == 0
    assert remove("rada") is None

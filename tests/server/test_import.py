"""Importing again, and bringing a removed character back."""

import json

from check_station.gm.preparing.live_files import VERSIONS_KEPT
from tests.server.test_forms import NINA, change, remove


def preview(app, *rows, **parts):
    file = "\n".join(["Name,PA,SA,MA", *rows])
    return app.request("POST", "import", files={"file": ("cast.csv", file)}, data=parts)


def accept(app, answer):
    body = {key: answer.json()[key] for key in ("text", "version")}
    assert app.request("PUT", "files/roster.yaml", json=body).status_code == 200


def test_a_latecomer_is_kept_or_the_file_only_adds(app):
    nina = app.post("forms/characters", values=NINA)["subject"]
    everyone = set(app.get("characters"))
    accept(app, preview(app, "Lev,1,2,3", add="true"))
    assert set(app.get("characters")) == everyone | {"lev"}
    answer = preview(app, "Lev,1,2,3", "Eve,x,2,3", keep=json.dumps([nina]), skip_bad="true")
    assert [sheet["id"] for sheet in answer.json()["kept"]] == [nina]
    assert [problem["line"] for problem in answer.json()["skipped"]] == [3]
    accept(app, answer)
    assert set(app.get("characters")) == {"lev", nina}
    assert preview(app, "Lev,1,2,3", keep="nina").status_code == 400


def test_a_removed_character_comes_back_whole_however_many_edits_later(app):
    app.play()
    app.post("characters/anna/wound", reason="a fall")

    def anna():
        return app.get("characters/anna"), app.get("tags", character="anna")

    before = anna()
    assert before[1]["enrolled"] and app.get("removed") == []
    remove(app, "characters/anna")
    for number in range(VERSIONS_KEPT + 1):
        change(app, "characters/viktor", {"mental": number + 10})
    assert app.get("removed") == [{"id": "anna", "name": "Anna", "names": ["Анна", "Anna"]}]
    assert app.post("removed/anna")["subject"] == "anna"
    assert anna() == before
    assert app.get("removed") == []
    assert app.request("POST", "removed/anna", json={}).status_code == 422


def test_a_removed_character_in_a_later_file_has_their_old_id(app):
    nina = app.post("forms/characters", values={**NINA, "name": {"ru": "Нина", "en": "Ninon"}})
    accept(app, preview(app, "Lev,1,2,3"))
    answer = preview(app, "Lev,1,2,3", "Нина,1,2,3").json()
    assert answer["returned"] == [answer["added"][0]["id"]] == [nina["subject"]] == ["ninon"]

"""The report of a night: the GM's, and the one for players."""

import re
from dataclasses import replace

import pytest

from check_station.reports import actions
from check_station.reports.chart import MOST_BARS, chart
from check_station.reports.totals import LONGEST_TIMELINE, Report
from check_station.rules.entries import Score
from check_station.rules.pair import Pair
from check_station.rules.sheet.sheets import Roster, Text
from check_station.rules.tags import Tag
from check_station.storage.journal import Journal
from tests.support.browser import PHONE
from tests.support.nights import MARKUP, drink, folder_of, play_on, renamed
from tests.support.paper import printed
from tests.support.station import Station
from tests.support.table import (
    ROSTER,
    Table,
    anna,
    check,
    gleb,
    goblet,
    kasimir,
    paper,
    rock,
    scissors,
    token,
    viktor,
)


@pytest.fixture(scope="module")
def night(tmp_path_factory):
    table = Table(roster=renamed(gleb=MARKUP))
    table.wait(minutes=500)
    table.play(viktor, anna, check.dominate)
    table.wait(minutes=30)
    table.play(viktor, anna, check.dominate, (rock, paper))
    table.play(viktor, gleb, check.dominate, (rock, scissors))
    table.gm.undo(3)
    drink(table, gleb.badge, anna.badge, points=3)
    table.wait(minutes=60)
    table.play(kasimir, anna, check.theft)
    table.play(kasimir, viktor)
    table.gm.check("dominate", viktor, kasimir, ("paper", "rock"))
    table.enrage(anna)
    with Station(folder_of(table, tmp_path_factory.mktemp("night"))) as station:
        yield station


def report(pages, station, query=""):
    page = pages.console(station, "/gm/report")
    page.goto(f"{station.address}/gm/report?lang=en{query}")
    return page


def words(locator):
    return [" ".join(text.split()) for text in locator.all_text_contents()]


def part(page, section, title):
    return page.locator(f".{section} details", has=page.locator("h3", has_text=title))


def fetched(station, query):
    response = station.http.get(f"{station.address}/gm/report?{query}")
    assert response.status_code == 200
    return response.text


def test_the_gm_sees_who_dominated_and_fed_on_whom_without_what_was_undone(pages, night):
    page = report(pages, night)
    assert words(page.locator(".figures dd")) == ["4", "5", "3", "1"]
    dominated = part(page, "dealings", "Dominate").locator("dt, dd span")
    assert words(dominated) == ["Viktor", "Anna 1/2", "Kasimir 1/1"]
    assert words(part(page, "dealings", "Feeding").locator("dt, dd span")) == [MARKUP, "Anna 3"]
    assert page.locator("img").count() == 0


def test_a_timeline_is_on_game_time_from_the_first_deed(pages, night):
    story = part(report(pages, night), "timelines", "Viktor")
    story.locator("summary").click()
    assert story.locator("time").all_inner_texts() == ["0:00", "0:30", "1:30", "1:30"]
    first, *_, last = words(story.locator("li"))
    assert "social 5 against mental 5; a tie goes to the actor. №1" in first
    assert "Away from the station. Reason: as agreed" in last
    assert words(story.locator("summary span")) == ["won 2 · lost 1"]


def test_the_chart_counts_each_check_at_its_time(pages, night):
    assert words(report(pages, night).locator(".chart title")) == [
        *("0:00 · Actor won: 1", "0:30 · Actor lost: 1"),
        *("1:30 · Actor won: 1", "1:30 · Actor lost: 1", "1:30 · Draw: 1"),
    ]


@pytest.mark.parametrize("last", [0, 39, 40, 480, 10**7])
def test_a_night_of_any_length_fits_the_chart(last):
    drawn = chart({(0, "actor"): 7, (last, "draw"): 1234})
    assert sum(bar.checks for bar in drawn.bars) == 1241
    assert all(bar.y > -1e-9 and bar.x + bar.width < 100 for bar in drawn.bars)
    assert drawn.bars[0].width >= 80 / MOST_BARS
    assert 2 <= len(drawn.ticks) <= 7


def test_players_see_open_checks_and_feedings_under_public_names(pages, night):
    page = report(pages, night, "&public=1")
    assert words(part(page, "timelines", "Anna").locator("li p")) == [
        "Dominate: Viktor beat Anna. Cards: rock and rock.",
        "Dominate: Viktor lost to Anna. Cards: rock and paper.",
        f"{MARKUP} drank from Anna.",
    ]
    assert words(page.locator(".timelines h3")) == [MARKUP, "Anna", "The Stranger", "Viktor"]
    assert not re.search("Kasimir|Theft|as agreed|№", page.content(), re.IGNORECASE)


def evening(secrets):
    """The same evening to the room. With `secrets`, all that the room does not see is different."""
    sheets, ids = dict(ROSTER.characters), {who: who for who in ROSTER.characters}
    if secrets:
        ids = {who: f"{9 - place}" for place, who in enumerate(ids)}
        hidden = {"social": 9, "physical": 7, "blood": 5, "generation": 4, "willpower": 9}
        sheets = {
            ids[who]: replace(s, id=ids[who], name=Text.of(who), alias=s.public_name, **hidden)
            for who, s in reversed(sheets.items())
        }
    table = Table(roster=Roster(sheets, ROSTER.vessels))
    table.game.tags = {uid: mask(tag, ids) for uid, tag in table.game.tags.items()}
    actor, target = (sheets[ids[kit.id]] for kit in (viktor, kasimir))

    def offstage():
        if secrets:
            table.play(anna, gleb, check.theft)
            table.gm.check("dominate", actor, target, ("rock", "paper"))
            table.gm.recount(actor, "blood", 4)
            table.gm.bonus(actor, "Blessing", "social", 1, 3600)
            table.gm.wound(target)
            table.gm.resist(target, "rage")
            table.play(gleb, anna)
            table.gm.undo(table.last.number)
            table.left.tap(anna.badge, token.willpower, rock, token.cancel)
        table.wait(minutes=47)

    offstage()
    assert table.play(viktor, anna, check.dominate).decided_by == (
        "attributes" if secrets else "tie"
    )
    drink(table, gleb.badge, anna.badge, points=3 if secrets else 1)
    offstage()
    table.play(kasimir, viktor, cards=(rock, token.relent))
    drink(table, kasimir.badge, goblet)
    table.wait(minutes=5)
    offstage()
    return table


def mask(tag, ids):
    return Tag("badge", ids[tag.name]) if tag.kind == "badge" else tag


def test_the_players_file_does_not_change_when_anything_hidden_does(tmp_path):
    files = []
    for secrets in False, True:
        with Station(folder_of(evening(secrets), tmp_path / str(secrets))) as station:
            asked = "public=1&lang=en", "public=1&lang=ru", "lang=en"
            files.append([fetched(station, f"download=1&{query}") for query in asked])
    plain, secretive = files
    assert "The Stranger won, because Viktor relented" in plain[0]
    assert plain[:2] == secretive[:2]
    assert plain[2] != secretive[2]


def test_no_hidden_field_of_an_entry_reaches_the_players():
    table, blanked = Table(), Journal.in_memory()
    play_on(table, 150)
    for entry in table.entries:
        event = entry.event
        if event.type == "check":
            event = replace(event, check="", values=Pair(0, 0), decided_by="cards", text=None)
            # Whether it was against a difficulty is plain to the room.
            blank = Score("mental", 0)
            against = replace(blank, attribute=event.scores.target.attribute and "mental")
            event = replace(event, scores=Pair(blank, against))
        names = {who: replace(name, true=Text.of("?")) for who, name in entry.names.items()}
        hidden = {"number": 3 * entry.number, "time": "", "changes": (), "names": names}
        blanked.append([replace(entry, event=event, **hidden)], table.game.clock.read())
    told = list(actions.for_players(table.game.journal, "en"))
    assert len(told) > 50
    assert told == list(actions.for_players(blanked, "en"))


def test_players_cannot_link_one_alias_to_the_next():
    table = Table()
    table.play(kasimir, anna)
    table.edit(kasimir, alias=Text.of("The Waiter"))
    table.play(kasimir, anna)
    stories = Report(actions.for_players(table.game.journal, "en")).timelines
    lines = {story.participant.name: len(story.lines) for story in stories}
    assert lines == {"Anna": 2, "The Stranger": 1, "The Waiter": 1}


def test_a_mistyped_public_is_refused_and_not_given_the_gms_version(night):
    assert night.http.get(f"{night.address}/gm/report?public=l").status_code == 400


def test_an_entry_counts_again_when_its_undo_is_undone():
    table = Table()
    table.play(viktor, anna)
    table.gm.undo(table.gm.undo(1).number)
    assert [deed.number for deed in actions.for_the_gm(table.game.journal, "en")] == [1]


def test_a_very_long_timeline_keeps_its_end_and_counts_the_rest():
    table = Table()
    for _ in range(LONGEST_TIMELINE + 2):
        table.play(viktor, anna)
    _, story = Report(actions.for_the_gm(table.game.journal, "en")).timelines
    assert (story.left_out, story.lines[0][0].number) == (2, 3)
    assert story.marks["won"] == LONGEST_TIMELINE + 2


@pytest.mark.parametrize(("query", "name"), [("", "gm-only"), ("&public=1", "for-players")])
def test_the_download_is_one_file_that_needs_no_station(pages, night, tmp_path, query, name):
    page = report(pages, night, query)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == f"night-{name}.html"
    download.value.save_as(file := tmp_path / "sent.html")
    sent = pages.open(file.as_uri(), **PHONE)
    assert sent.inner_text("main") == page.inner_text("main")
    assert sent.locator("[href], [src], script, nav").count() == 0
    assert sent.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(12, 9, 10)"
    assert sent.evaluate("document.documentElement.scrollWidth") == 390
    assert "Viktor beat Anna" in " ".join(printed(sent)), "folded timelines are printed"


def test_an_archived_night_is_a_tap_away_in_either_version(pages, station):
    station.play("viktor", "anna")
    station.post("nights", pools="reset", reason="dawn")
    page = report(pages, station)
    assert "nothing to tell" in page.inner_text("main")
    for link in "Night 1", "For players":
        with page.expect_navigation():
            page.get_by_role("link", name=link).click()
        assert words(page.locator(".timelines h3")) == ["Anna", "Viktor"]
    with page.expect_download() as download:
        page.get_by_role("link", name="table for Excel").click()
    assert "Viktor beat Anna" in download.value.path().read_text()

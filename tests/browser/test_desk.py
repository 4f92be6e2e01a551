"""A narrator's console and the players' phones, together."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import choose, confirm, open_character, prepare, press, tab
from tests.support.phones import at_scene, open_phone, phone_game, touch
from tests.support.pockets import Player, last_verdict
from tests.support.station import Station

SHEET = {"physical": 3, "social": 3, "mental": 3, "willpower": 3, "npc": True}
NPCS = {f"guard{n}": {**SHEET, "name": f"Guard {n}"} for n in range(1, 5)}
NPCS["shade"] = {**SHEET, "name": {"ru": "Салазар", "en": "Salazar"}, "hidden": True}
SMALL = {"viewport": {"width": 320, "height": 568}}


@pytest.fixture
def station(tmp_path):
    with Station(phone_game(tmp_path, characters=NPCS)) as station:
        yield station


def narrator(pages, station, name):
    return pages.log_in(station, name=name, password=station.get("narrator-password")["password"])


def npc(console, name):
    press(console, name)
    frame = console.frame_locator("iframe")
    expect(frame.locator("h1")).to_be_visible()
    return frame


def test_a_hidden_npc_attacks_the_player_calls_and_a_narrator_settles_it(pages, station):
    ivan, olga = (narrator(pages, station, name) for name in ("Ivan", "Olga"))
    anna, heard = open_phone(pages, station, "anna"), []
    anna.on("websocket", lambda line: line.on("framereceived", lambda frame: heard.append(frame)))
    anna.reload()
    screen = station.screen()

    tab(ivan, "npcs")
    shade = npc(ivan, "Salazar")
    touch(shade, "check", "punch")
    shade.get_by_role("button", name="Anna").tap()
    at_scene(anna, "challenge")
    expect(anna.locator("main")).to_contain_text("Someone")
    touch(anna, "scissors", "call")
    anna.get_by_label("Where are you?").fill("On the stairs")
    touch(anna, "call_now")

    call = olga.locator(".alert[data-kind=call]")
    expect(call).to_contain_text("On the stairs")
    expect(call).to_contain_text("Salazar against Anna")
    tab(ivan, "feed")
    press(ivan, "I am on my way")
    expect(olga.locator(".alert.taken")).to_contain_text("Ivan has taken")
    expect(anna.locator("#desk")).to_contain_text("Ivan is coming.")

    press(ivan, "Play")
    touch(ivan.frame_locator("iframe"), "rock")
    expect(anna.locator("#news")).to_contain_text("Someone")
    expect(olga.locator(".entries")).to_contain_text("Salazar")
    assert (
        station.get("characters")["anna"]["health"]
        < station.get("characters/anna")["sheet"]["health"]
    )
    assert heard
    told = str([heard, anna.content(), screen.heard, Player(station, "anna").get("me/others")])
    assert not any(word in told for word in ("Salazar", "Салазар", '"shade"'))


def test_one_narrator_answers_for_several_npcs_and_sees_only_what_is_theirs(pages, station):
    ivan, refused = narrator(pages, station, "Ivan"), []
    ivan.on("response", lambda answer: answer.status == 403 and refused.append(answer.url))
    players = {"Guard 1": Player(station, "anna"), "Guard 4": Player(station, "viktor")}
    tab(ivan, "beast")
    for guard, player in players.items():
        player.challenge(guard)
        player.card("rock")
    ivan.locator(".banner.waits").tap()
    expect(ivan.locator("[data-waits]")).to_have_text(list(players))
    touch(ivan.frame_locator("iframe"), "paper")
    ivan.locator("[data-waits]", has_text="Guard 4").tap()
    touch(ivan.frame_locator("iframe"), "scissors")
    expect(ivan.locator("[data-waits]")).to_have_count(0)
    assert [last_verdict(each.get("me"))["outcome"] for each in players.values()] == ["lost", "won"]

    open_character(ivan, "Anna")
    press(ivan, "Wound")
    confirm(ivan)
    expect(ivan.locator(".entries")).to_contain_text("Ivan")
    for name in "Edit", "Print the kit", "Phone code":
        expect(ivan.get_by_text(name, exact=True)).to_be_hidden()
    tab(ivan, "more")
    expect(ivan.locator("#screen .row")).to_have_text(["Messages", "Who is in"])
    assert refused == []


def test_narrators_are_given_the_address_that_phones_use(pages, station):
    gm = pages.console(station)
    prepare(gm, "Players' phones")
    gm.locator("dialog [name=address]").fill("http://game.example:8080")
    confirm(gm)
    prepare(gm, "Narrators")
    expect(gm.get_by_role("dialog")).to_contain_text("http://game.example:8080/gm")


def test_a_message_hides_neither_the_question_nor_the_news_and_the_gm_sees_it_read(pages, station):
    gm, anna = pages.console(station), open_phone(pages, station, "anna", **SMALL)
    display = pages.open(station.address, viewport={"width": 800, "height": 480})
    station.post("characters/anna/spend", pool="blood", reason="a scene")
    Player(station, "viktor").challenge("Anna")
    text = "<b>Dawn</b> is near. " + "Go to the hall. " * 25
    tab(gm, "more")
    press(gm, "Messages")
    press(gm, "Write")
    gm.get_by_role("textbox", name="Message").fill(text)
    press(gm, "Send")  # it starts on nobody
    expect(gm.locator("dialog")).to_contain_text("Choose who is to read it")
    choose(gm, "Everyone, and the displays")
    confirm(gm, "Send")

    expect(display.locator(".announced")).to_have_text(text)
    expect(anna.locator(".letter")).to_contain_text(text)
    for part in "#news", "main .prompt", "[data-do=rock]", "[data-do=read_on]":
        expect(anna.locator(part)).to_be_in_viewport(ratio=1)
    expect(gm.locator(".complaint")).to_contain_text("Anna")
    expect(anna.locator("[data-do=have_read]")).to_be_hidden()
    anna.locator(".letter p").evaluate("words => words.scrollBy(0, 9999)")
    touch(anna, "have_read")
    expect(gm.locator(".complaint")).not_to_contain_text("Anna")
    expect(gm.locator(".complaint")).to_contain_text("Viktor")

    gm.go_back()
    press(gm, "Who is in")
    expect(gm.locator("[data-part=connected] .row")).to_contain_text(["Anna"])
    expect(gm.locator("[data-part=away] .row")).to_contain_text(["Viktor"])
    expect(gm.locator("#screen")).not_to_contain_text("Guard")


def test_the_gm_sees_who_is_hidden_and_brings_them_on_with_one_touch(pages, station):
    def listed():
        return [other["name"] for other in Player(station, "anna").get("me/others")]

    gm = pages.console(station)
    tab(gm, "cast")
    hidden = gm.locator(".joined", has_text="Salazar")
    expect(hidden.locator(".mark")).to_have_text(["NPC", "Hidden"])
    assert "Salazar" not in listed()
    hidden.get_by_role("button", name="Bring on").tap()
    expect(gm.locator(".row", has_text="Salazar").locator(".mark")).to_have_text(["NPC"])
    assert "Salazar" in listed()

    station.post("forms/statuses", values={"name": "Unseen", "hidden": True})
    station.post("characters/viktor/status", status="Unseen", reason="a power")
    ivan = narrator(pages, station, "Ivan")
    open_character(ivan, "Viktor")
    expect(ivan.locator(".mark").first).to_have_text("Hidden")
    assert "Viktor" in listed()  # or the list would tell who is unseen
    press(ivan, "Bring on")
    expect(ivan.locator(".mark")).to_have_count(0)

"""The import screen, on a phone."""

from playwright.sync_api import expect

from tests.browser.test_preparing import spreadsheet, upload
from tests.config.test_grapevine import GAME
from tests.support.browser import press


def accept(gm):
    press(gm, "Make this the roster")
    gm.wait_for_url("**#tags")


def test_a_refusal_leads_to_the_columns_and_the_choices_are_remembered(station, pages):
    gm = pages.console(station)
    file = spreadsheet(["Зоя;4;5;2;пишите на z@example.org"], "Имя;Удаль;СА;МА;Заметки")
    upload(gm, file)
    expect(gm.locator(".alert")).to_contain_text("no column holds “physical”")
    expect(gm.locator("#screen")).not_to_contain_text("--map")
    press(gm, "Choose the columns")
    gm.get_by_label("Удаль").select_option("physical")
    expect(gm.get_by_text("New · 1")).to_be_visible()
    gm.get_by_label("Заметки", exact=True).select_option("extra")
    expect(gm.locator("details .alert")).to_contain_text("A cell looks like an e-mail address")

    gm.reload()
    upload(gm, file)
    expect(gm.get_by_text("physical: 4")).to_be_visible()
    gm.get_by_text("How the columns are read").click()
    gm.get_by_label("Удаль").select_option("")
    expect(gm.get_by_text("no column holds “physical”")).to_be_visible()


def test_the_preview_shows_every_field_and_what_was_assumed(station, pages):
    gm = pages.console(station)
    header = "Имя;ФА;СА;МА;Кровь;Псевдоним;Смертный;Дисциплины;Драка;Достоинства;Поколение"
    upload(gm, spreadsheet(["Зоя;4;5;2;;Сова;да;Доминировние 2;3;Слух;9"], header))
    expect(gm.locator(".row", has_text="Зоя").last).to_contain_text(
        "alias: Сова · physical: 4 · social: 5 · mental: 2 · willpower: 3 · health: 5 · blood: 10"
        " · most blood: 10 · generation: 9 · mortal: yes · disciplines: Доминировние 2"
        " · traits: Brawl 3 · merits: Слух"
    )
    expect(gm.get_by_text("row 2, column E: “blood” is empty, so Зоя gets")).to_be_visible()
    expect(gm.get_by_text("needs “Доминирование”")).to_be_visible()


def test_a_reused_number_can_be_refused_and_a_wrong_new_name_taken_back(station, pages):
    gm, header = pages.console(station), "№;Имя;ФА;СА;МА"
    upload(gm, spreadsheet(["1;Виктор;1;2;3", "2;Глеб;1;2;3"], header))
    accept(gm)
    upload(gm, spreadsheet(["1;Виктор;1;2;3", "2;Зоя;1;2;3", "3;Лев;1;2;3"], header))
    expect(gm.get_by_text("Глеб → Зоя", exact=True)).to_be_visible()
    press(gm, "No, a different character")
    gm.get_by_label("Only renamed?").select_option("Лев")
    expect(gm.get_by_text("Глеб → Лев", exact=True)).to_be_visible()
    press(gm, "No, a different character")
    expect(gm.get_by_text("New · 2")).to_be_visible()
    accept(gm)
    assert set(station.get("characters")) == {"viktor", "zoya", "lev"}
    assert "# Props that hold blood." in (station.folder / "roster.yaml").read_text("utf-8")


def test_a_grapevine_file_is_imported(station, pages):
    gm = pages.console(station)
    upload(gm, {"name": "winter.gv3", "mimeType": "", "buffer": GAME.encode()})
    expect(gm.get_by_text("Grey is left out")).to_be_visible()
    expect(gm.get_by_text("traits: Melee 3, Law 1")).to_be_visible()
    accept(gm)
    assert set(station.get("characters")) == {"zoe", "ian"}


def test_a_latecomer_is_kept_a_file_adds_and_a_removed_character_comes_back(station, pages):
    gm, header = pages.console(station), "Имя;ФА;СА;МА"
    upload(gm, spreadsheet(["Глеб;1;2;3", "Зоя;много;2;3"], header))
    expect(gm.locator(".panel", has_text="Passed over")).to_contain_text("row 3, column B")
    press(gm, "Keep Anna")
    expect(gm.get_by_text("Not in the file, and stay · 1")).to_be_visible()
    accept(gm)
    assert set(station.get("characters")) == {"anna", "gleb"}

    upload(gm, spreadsheet(["Лев;1;2;3"], header))
    gm.get_by_label("Add to it").check()
    expect(gm.get_by_text("Not in the file, and stay · 2")).to_be_visible()
    accept(gm)
    gm.locator("nav a[href='#cast']").click()
    gm.get_by_text("Removed characters").click()
    press(gm, "Bring back Viktor")
    gm.wait_for_url("**#cast/viktor")
    assert set(station.get("characters")) == {"anna", "gleb", "lev", "viktor"}

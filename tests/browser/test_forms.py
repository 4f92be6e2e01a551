"""A GM who never opens the text editor."""

from playwright.sync_api import expect

from tests.support import warm_start
from tests.support.browser import choose, confirm, open_character, prepare, press, tab
from tests.support.station import Station, until


def type_in(page, **fields):
    for label, value in fields.items():
        page.get_by_role("textbox", name=label, exact=True).fill(str(value))


def add_row(page, label, name, level=None):
    """Picks the name from the menu, or types it if it is not offered."""
    group = page.get_by_role("group", name=label, exact=True).last
    menu = group.get_by_role("combobox")
    if name in menu.get_by_role("option").all_text_contents():
        menu.select_option(label=name)
    else:
        menu.select_option(label="Another name")
        group.locator(":focus").fill(name)
        group.locator(":focus").blur()
    if level is not None:
        group.get_by_role("textbox").last.fill(str(level))


def add_character(gm, name, **fields):
    tab(gm, "cast")
    press(gm, "Add")
    type_in(gm, Name=name, Physical=2, Social=5, Mental=3, **fields)


def tap_blanks(gm, count):
    for step in range(count):
        expect(gm.get_by_text(f"Tag {step + 1} of {count}")).to_be_visible()
        press(gm, "Tap a blank virtual tag")
    press(gm, "Done")


def opened_by(gm, name):
    with gm.context.expect_page() as opened:
        press(gm, name)
    return opened.value


def lay(pads, side, name):
    pads.locator(f".tray[data-side={side}] .box").get_by_role(
        "button", name=name, exact=True
    ).click()


def test_a_new_game_goes_from_a_spreadsheet_to_the_next_nights_sheets(tmp_path, pages):
    warm_start.run("init", tmp_path / "game", check=True)
    with Station(tmp_path / "game") as station:
        gm = pages.console(station)
        prepare(gm, "Import a spreadsheet")
        rows = b"Name,Physical,Social,Mental,Blood\nOlga,3,2,4,8\nPavel,1,4,2,6\n"
        file = {"name": "cast.csv", "mimeType": "text/csv", "buffer": rows}
        gm.set_input_files("input[type=file]", file)
        press(gm, "Make this the roster")
        press(gm, "Enrol what is missing")
        press(gm, "Start")
        tap_blanks(gm, len(station.get("tags")["missing"]))
        expect(gm.get_by_text("Every kit is complete")).to_be_visible()

        add_character(gm, "Nina")
        add_row(gm, "Disciplines", "Presence", 2)
        add_row(gm, "Traits", "Brawl 3")
        confirm(gm, "Save")
        expect(gm.locator("dl")).to_contain_text("Brawl 3")
        gm.get_by_role("button", name="Missing: Badge").click()
        press(gm, "Start")
        tap_blanks(gm, 4)
        kit = opened_by(gm, "Print the kit")
        expect(kit.locator(".badge, .face p, .sheet h1")).to_have_text(["Nina"] * 5)

        prepare(gm, "Checks")
        press(gm, "Add")
        type_in(gm, **{"Name": "Charm", "Cost in blood": 3})
        add_row(gm, "Needs a discipline", "Presence")
        choose(gm, "Social", "On equal cards, the actor's")
        choose(gm, "Mental", "Against the target's")
        choose(gm, "The actor wins")
        confirm(gm, "Save")
        gm.get_by_role("button", name="Missing: Check token: Charm").click()
        press(gm, "Start")
        tap_blanks(gm, 1)

        tab(gm, "more")
        pads = opened_by(gm, "Play on the virtual pads")
        for name in ("Nina: badge", "Check token: Charm", "Nina: rock"):
            lay(pads, "left", name)
        for name in ("Olga: badge", "Olga: rock"):
            lay(pads, "right", name)
        tab(gm, "feed")
        expect(gm.locator(".entries")).to_contain_text("Charm: Nina beat Olga.")
        open_character(gm, "nin")
        press(gm, "Drink blood")
        choose(gm, "Pavel")
        confirm(gm)
        press(gm, "Spend")
        choose(gm, "Willpower")
        confirm(gm)

        tab(gm, "more")
        press(gm, "New night")
        choose(gm, "Each its own way")
        choose(gm, "Carry over", "Blood")
        confirm(gm, "New night")
        prepare(gm, "Printing")
        sheets = opened_by(gm, "Character sheets")
        expect(sheets.locator(".blood h2 b")).to_have_text(["8 / 10", "5 / 10", "8 / 10"])
        expect(sheets.locator(".willpower h2 b")).to_have_text(["3"] * 3)


def test_a_trait_is_named_in_two_languages_and_then_paid_for_a_check(station, pages):
    gm, before = pages.console(station), station.get("forms/rules")["values"]["names"]
    prepare(gm, "Other rules", "General rules")
    choose(gm, "Is down, and cannot act")
    names = gm.get_by_role("textbox", name="Traits and disciplines in two languages")
    names.fill(names.input_value() + "\nОбман = Subterfuge")
    confirm(gm, "Save")
    rules = station.get("forms/rules")["values"]
    assert rules["at_zero_health"] == "down"
    assert rules["names"] == before | {"Subterfuge": {"ru": "Обман", "en": "Subterfuge"}}

    cost = station.get("forms/checks/awe")["values"]["cost"]
    press(gm, "Checks")
    gm.get_by_role("button", name="Awe").click()
    add_row(gm, "Any other cost", "обман")
    confirm(gm, "Save")
    assert station.get("forms/checks/awe")["values"]["cost"] == cost | {"обман": "1"}


def test_no_name_is_lost_to_a_slip_or_to_another_gm(station, pages):
    gm, form = pages.console(station), station.get("forms/rules")
    prepare(gm, "Other rules", "General rules")
    names = gm.get_by_role("textbox", name="Traits and disciplines in two languages")
    before = names.input_value()
    for slip, said in ("A = B = C", "more than two names"), ("Brawl = Бой", "on two lines"):
        names.fill(f"{before}\n{slip}")
        assert said in names.evaluate("box => box.validationMessage")
    names.fill(f"{before}\nDodge - Уклонение")
    theirs = form["values"]["names"] | {"Melee": {"en": "Melee", "ru": "Фехтование"}}
    body = {"version": form["version"], "values": {"names": theirs}}
    assert station.request("PATCH", "forms/rules", json=body).ok
    press(gm, "Save")
    expect(gm.get_by_text("Changed meanwhile")).to_be_visible()
    confirm(gm, "Save")
    mine = {"Dodge": {"en": "Dodge", "ru": "Уклонение"}}
    assert station.get("forms/rules")["values"]["names"] == theirs | mine


def test_changing_one_retest_adds_nothing_to_the_file(station, pages):
    check = station.get("forms/checks/awe")
    body = {"version": check["version"], "values": {"retests": [{"cost": {"willpower": 1}}]}}
    assert station.request("PATCH", "forms/checks/awe", json=body).ok
    gm = pages.console(station)
    prepare(gm, "Checks")
    gm.get_by_role("button", name="Awe").click()
    gm.get_by_role("button", name="The loser may retest").click()
    gm.get_by_role("textbox", name="Cost in willpower").last.fill("2")
    confirm(gm, "Save")
    assert station.get("forms/checks/awe")["values"]["retests"] == [{"cost": {"willpower": "2"}}]


def test_a_card_from_the_box_is_lost_and_replaced_and_the_old_one_refused(station, pages):
    gm = pages.console(station)
    tab(gm, "more")
    pads = opened_by(gm, "Play on the virtual pads")
    open_character(gm, "anna")
    for _ in range(2):  # the second time, the lost card is one from the box
        gm.get_by_role("button", name="Rock").click()
        press(gm, "Lost: replace it")
        confirm(gm, "Start")
        pads.locator(".next", has_text="Blank tag").click()
        press(gm, "Done")
        expect(gm.get_by_role("button", name="Rock FF:B0")).to_be_visible()
    pads.reload()
    pads.locator(".tray[data-side=left] .revoked").first.click()
    tab(gm, "feed")
    expect(gm.locator(".attention")).to_contain_text("revoked")
    expect(gm.locator(".entries li").first).to_contain_text("It replaces FF:B0:00:00:00:00:01.")


def test_a_mistake_stands_under_its_field_and_a_closed_form_keeps_its_text(station, pages):
    gm = pages.console(station)
    add_character(gm, "Nina", Blood="lots")
    press(gm, "Save")
    expect(gm.get_by_role("group", name="Blood", exact=True)).to_contain_text("a whole number")
    press(gm, "Close")
    press(gm, "Add")
    type_in(gm, Blood=4)
    gm.get_by_role("button", name="Save").dblclick()
    expect(gm.locator("h1")).to_have_text("Nina")
    assert len(station.get("journal")) == 1


def test_two_gms_edit_one_character_and_neither_edit_is_lost(station, pages):
    first, second = pages.console(station), pages.console(station)
    for gm in (first, second):
        open_character(gm, "vik")
        press(gm, "Edit")
    type_in(first, Social=1, Merits="Keen hearing\nIron will")
    confirm(first, "Save")
    type_in(second, Mental=6)
    press(second, "Save")
    expect(second.get_by_role("group", name="Social")).to_contain_text("Changed meanwhile to: 1")
    confirm(second, "Save")
    sheet = station.get("characters/viktor", lang="ru")["sheet"]
    assert (sheet["social"], sheet["mental"]) == (1, 6)
    assert sheet["merits"] == ["Острый слух", "Iron will"]


def test_a_form_saved_with_no_connection_arrives_once(station, pages):
    gm = pages.console(station)
    add_character(gm, "Nina")
    gm.context.set_offline(True)
    press(gm, "Save")
    press(gm, "Close")
    expect(gm.locator("#outbox")).to_contain_text("New character")
    gm.context.set_offline(False)
    until(lambda: gm.locator("#outbox .order.done").count() == 1)
    assert [entry["subject"] for entry in station.get("journal")] == ["nina"]


def test_an_open_display_follows_the_language_unless_its_address_has_one(station, pages):
    display, english = pages.open(station.address), pages.open(f"{station.address}/?lang=en")
    gm = pages.console(station)
    prepare(gm, "The display's language")
    choose(gm, "Russian")
    confirm(gm, "Save")
    station.tap("left", "badge", "anna")
    expect(display.locator(".name").first).to_have_text("Анна")
    expect(english.locator(".name").first).to_have_text("Anna")


def test_a_half_filled_form_outlives_a_reload(station, pages):
    gm = pages.console(station)
    for form, label in (
        ("The Beast's numbers", "Minutes of protection after resisting"),
        ("Defaults for every sheet", "Health"),
    ):
        tab(gm, "feed")
        prepare(gm, "Other rules", form)
        type_in(gm, **{label: 7})
        gm.reload()
        prepare(gm, "Other rules", form)
        expect(gm.get_by_role("textbox", name=label, exact=True)).to_have_value("7")
        confirm(gm, "Save")
    assert station.get("forms/beast")["values"]["protection"] == 420
    assert station.get("forms/defaults")["values"]["health"] == "7"

import subprocess
import sys
from datetime import datetime
from pathlib import Path

import pytest

from check_station.game import clock
from check_station.rules.refusal import Refusal
from check_station.rules.rulebook import Beast
from tests.support.table import Table, anna, check, gleb, rock, token, viktor


@pytest.fixture
def saved(tmp_path):
    table = Table(tmp_path / "journal.sqlite3")
    yield table
    table.game.journal.close()


def test_a_restart_keeps_the_journal_and_its_numbering(saved):
    saved.play(viktor, anna)
    before = saved.entries
    saved.restart()
    saved.play(anna, viktor)
    assert (saved.entries[:1], saved.last.number) == (before, 2)


def test_protection_survives_a_restart(saved):
    saved.left.tap(viktor.badge, token.rage, token.willpower)
    saved.wait(minutes=10)
    saved.restart()
    saved.wait(59, minutes=4)
    saved.left.tap(viktor.badge, token.rage)
    assert saved.last.event.beast == "protected"
    saved.wait(1)
    saved.left.tap(token.rage)
    assert saved.last.event.beast == "choice"


def test_frenzy_survives_a_restart(saved):
    saved.enrage(anna)
    saved.restart()
    assert saved[anna].frenzy.since == 10
    assert saved.play(anna, viktor).values.actor == 4


@pytest.mark.parametrize("resists", [True, False])
def test_a_restart_does_not_get_anyone_out_of_the_choice(saved, resists):
    saved.right.tap(anna.badge, token.terror)
    saved.wait(6)
    saved.restart()
    assert (saved.right.name, saved.right.choice.seconds) == ("Anna", 4)
    if resists:
        saved.right.tap(token.willpower)
    saved.wait(4)
    assert saved.journalled == ["provoked", "resisted" if resists else "frenzy"]


def test_a_restart_drops_a_locked_card_unseen_and_unpaid(saved):
    saved.left.tap(viktor.badge, check.awe, rock)
    saved.restart()
    assert (saved.view().phase, saved.entries, saved[viktor].blood) == ("idle", [], 8)


def test_a_power_cut_loses_at_most_5_seconds_of_game_time(table):
    for _ in range(80):
        table.wait(0.25)
        assert 0 <= table.game.moment.now - table.game.journal.clock().now <= 5


def test_setting_the_wall_clock_changes_only_the_labels(table, monkeypatch):
    def set_year(year):
        class Wall(datetime):
            @classmethod
            def now(cls):
                return cls(year, 6, 1)

        monkeypatch.setattr(clock, "datetime", Wall)
        monkeypatch.setattr("time.time", lambda: Wall.now().timestamp())

    set_year(2030)
    table.left.tap(viktor.badge, token.rage, token.willpower)
    for year in (2031, 1999):
        set_year(year)
        table.restart()
        table.left.tap(viktor.badge, token.rage)
        assert (table.last.event.beast, table.last.time[:4]) == ("protected", str(year))


def test_the_games_own_clock_ignores_a_jump_of_the_wall_clock():
    """In a new process, so that the wall clock is replaced before anything can keep hold of it."""
    script = """
from tests.support import boot
boot.wire_wall_clock(ahead := {boot.CLOCK: 0})
from tests.support.table import ROSTER, RULES, Game, Journal
game = Game(Journal.in_memory(), ROSTER, RULES, {})
ahead[boot.CLOCK] = 365 * 24 * 3600
print(game.moment.now)
"""
    checkout = Path(__file__).parents[2]
    now = subprocess.check_output([sys.executable, "-c", script], cwd=checkout)
    assert 0 <= float(now) < 24 * 3600


def test_what_falls_due_in_one_wait_is_settled_in_order_each_at_its_time(table):
    east, _ = table.pads("east")
    east.tap(gleb.badge, rock)
    table.wait(25)
    table.right.tap(anna.badge, rock)
    table.left.tap(viktor.badge, token.rage)
    table.wait(minutes=15)
    assert [(entry.event.type, entry.station, entry.at) for entry in table.entries[1:]] == [
        ("abandoned", "east", 30),
        ("frenzy", "main", 35),
        ("abandoned", "main", 55),
    ]


def test_the_pads_do_not_time_out_during_a_choice():
    table = Table(beast=Beast(choice=60))
    table.right.tap(anna.badge, rock)
    table.left.tap(viktor.badge, token.rage)
    table.wait(minutes=2)
    assert [(e.event.type, e.at) for e in table.entries[1:]] == [("frenzy", 60), ("abandoned", 60)]


def test_while_the_game_is_paused_time_stands_still_and_taps_are_refused(table):
    table.left.tap(viktor.badge, token.rage)
    table.wait(4)
    table.gm.clock("pause")
    assert table.left.refuses(token.willpower) == "paused"
    table.wait(minutes=60)
    table.restart()
    assert (table.view().paused, table.left.light) == (True, "paused")
    table.gm.clock("resume")
    assert table.left.choice.seconds == 6
    table.left.tap(token.willpower)


def test_a_running_game_cannot_be_resumed(table):
    with pytest.raises(Refusal, match="no_change"):
        table.gm.clock("resume")


def test_moving_the_clock_on_settles_what_falls_due(table):
    table.left.tap(viktor.badge, token.rage, token.willpower, token.terror)
    table.gm.clock("skip", 900)
    assert table.journalled[-2:] == ["clock", "frenzy"]
    table.restart()
    assert table.game.moment.now == 900
    assert not table[viktor].protected("rage", 900)


def test_a_locked_card_waits_120_seconds_longer_while_a_reader_is_down(table):
    table.left.tap(viktor.badge, rock)
    table.game.set_fault(table.right.place, "missing")
    table.wait(149)
    assert (table.left.status, table.right.status) == ("locked", "fault")
    table.wait(1)
    assert table.journalled == ["abandoned"]


def test_a_choice_does_not_wait_for_a_reader(table):
    table.left.tap(viktor.badge, token.rage)
    table.game.set_fault(table.left.place, "missing")
    table.wait(10)
    assert table.journalled == ["provoked", "frenzy"]


@pytest.mark.parametrize("fault", ["reader", "link"])
def test_the_time_out_starts_again_when_a_fault_is_over(table, fault):
    def set_down(down):
        if fault == "reader":
            table.game.set_fault(table.right.place, "missing" if down else None)
        else:
            table.game.set_online("main", online=not down)

    table.left.tap(viktor.badge, rock)
    set_down(True)
    table.wait(100)
    set_down(False)
    table.wait(29)
    table.right.tap(anna.badge, rock)
    assert table.journalled == ["check"]


def test_a_verdict_that_cannot_be_saved_is_not_shown_and_the_first_card_waits(table):
    shown = []
    table.game.on_station.append(lambda _: shown.append(table.view().verdict))
    table.left.tap(viktor.badge, rock)
    table.right.tap(anna.badge)
    table.fill_disk()
    assert table.right.refuses(rock) == "not_saved"
    table.wait(minutes=30)
    assert (table.left.light, any(shown)) == ("fault", False)
    table.free_disk()
    table.wait(1)
    table.right.tap(rock)
    assert (table.journalled, shown[-1].number) == (["check"], 1)


def test_a_verdict_is_on_the_disk_before_anything_shows_it(table):
    seen = []
    table.game.on_station.append(lambda at: at.on_show.verdict and seen.append(table.journalled))
    table.game.on_entry.append(lambda _: seen.append(table.journalled))
    table.play(viktor, anna)
    assert seen == [["check"], ["check"]]


def test_a_choice_that_runs_out_while_the_disk_is_full_is_settled_afterwards(table):
    table.left.tap(viktor.badge, token.rage)
    table.fill_disk()
    table.wait(20)
    assert table[viktor].frenzy is None
    table.free_disk()
    table.wait(1)
    assert table[viktor].frenzy.since == 10


def test_a_choice_waits_while_the_disk_refuses_to_save_the_resistance(table):
    table.left.tap(viktor.badge, token.rage)
    table.wait(2)
    table.fill_disk()
    assert table.left.refuses(token.willpower) == "not_saved"
    table.wait(minutes=5)
    table.free_disk()
    table.wait(1)
    assert table.left.choice.seconds == 8
    table.left.tap(token.willpower)
    assert table.journalled == ["provoked", "resisted"]


def test_moving_the_game_clock_on_times_no_check_out(table):
    table.left.tap(viktor.badge, rock)
    table.gm.clock("skip", 900)
    assert (table.left.status, table.last.event.type) == ("locked", "clock")

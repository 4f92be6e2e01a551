"""The real process, with a different kind of emulated reader on each pad."""

import pytest

from tests.support.board import Board


@pytest.mark.parametrize(
    "readers", [("rc522", "keyboard"), ("pn532-spi", "pcsc"), ("pn532-i2c", "rc522")], ids="+".join
)
def test_a_check_is_played_end_to_end(tmp_path, readers):
    with Board(tmp_path, readers=readers) as board, board.station() as station:
        station.until_healthy()
        screen = station.screen()
        board.tap("left", "badge", "viktor")
        board.tap("right", "badge", "anna")
        board.until_lit("right", "ready")
        board.tap("left", "card", "rock", "viktor")
        board.tap("right", "card", "paper", "anna")
        board.until_lit("right", "won")
        verdict = screen.until(lambda view: view["verdict"])["verdict"]
        assert verdict["names"] == {"actor": "Viktor", "target": "Anna"}
        (entry,) = station.get("journal")
        assert (entry["winner"], entry["cards"]) == ("target", {"actor": "rock", "target": "paper"})

        station.kill()  # which leaves each chip in the middle of a poll
        station.start().until_healthy()
        board.tap("left", "badge", "gleb")
        board.until_lit("left", "ready")


def test_the_gm_is_told_of_a_keyboard_reader_whose_style_is_not_known(tmp_path):
    with Board(tmp_path, readers=("rc522", "keyboard")) as board:
        file = board.folder / "station.yaml"
        file.write_text(file.read_text().replace(" decimal-reversed", ""))
        with board.station() as station:
            station.console("status").until(lambda status: "how this reader types" in str(status))
            assert station.health() == 503

"""The first things that a newcomer runs. CI also runs these on the lowest versions we allow."""

import subprocess

from tests.support.station import COMMAND, Station


def test_the_demo_serves_its_pages_and_plays_a_check():
    with Station() as demo:
        for page in ("/", "/?station=main", "/gm", "/gm/print/guide", "/gm/report"):
            assert demo.http.get(demo.address + page).status_code == 200
        screen = demo.screen()
        demo.play()
        assert screen.until(lambda view: view["verdict"])["verdict"]["winner"] == "actor"


def test_a_new_game_is_valid(tmp_path):
    for command in ("init", "validate"):
        subprocess.run([*COMMAND, command, tmp_path], check=True)

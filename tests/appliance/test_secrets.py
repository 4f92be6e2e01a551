"""Two evenings on the real process and emulated PN532s. They differ only in their secrets."""

import yaml

from tests.support.board import Board
from tests.support.broker import ROOT, Broker
from tests.support.pockets import Player
from tests.support.station import until

RETEST = "04C57A0000C00C"
SECRET_CHECKS = [
    {"name": "Pick a pocket", "text": {"actor": "A key"}, "retests": [{"cost": {"Brawl": 1}}]},
    {"name": "Plant a note", "retests": [{"name": "Sleight", "cost": {"social": 1}}]},
]


def prepare(folder, secret_check):
    rules, roster = (
        yaml.safe_load((folder / f"{n}.yaml").read_text()) for n in ("rules", "roster")
    )
    rules["checks"]["pickpocket"] |= {"requires": ["Obfuscate"], **secret_check}
    rules |= {"phones": "play", "timeouts": dict.fromkeys(("pads", "retest", "verdict"), "5m")}
    for who in "gleb", "kasimir":
        roster["characters"][who] |= {"disciplines": {"Obfuscate": 3}, "traits": {"Brawl": 2}}
    for name, content in ("rules", rules), ("roster", roster):
        (folder / f"{name}.yaml").write_text(yaml.safe_dump(content, sort_keys=False))


def steady(value):
    """The same, without clocks and what is drawn at random."""
    if isinstance(value, dict):
        left_out = ("seconds", "handle", "run", "id", "step")
        return {key: steady(each) for key, each in value.items() if key not in left_out}
    return list(map(steady, value)) if isinstance(value, list) else value


def evening(folder, wearer, thief, secret_check):
    """All that the third phone, the display, MQTT and the printed guide get."""
    folder.mkdir()
    with Broker(folder / "broker") as broker, Board(folder, broker.lines["main"]) as board:
        prepare(board.folder, secret_check)
        with board.station() as station:
            station.until_healthy()
            until(lambda: station.get("status")["broker"]["connected"])
            props, screen = broker.client("public", f"{ROOT}/public/#"), station.screen()
            masked, anna, third = (Player(station, who) for who in (wearer, "anna", "viktor"))
            got = []
            station.request("PUT", f"tags/{RETEST}", json={"kind": "token", "name": "retest"})

            def tap(side, kind, name):
                before = steady(screen.until(bool))
                board.tap(side, kind, name)
                got.append(steady(screen.until(lambda view: steady(view) != before)))

            masked.post("me/challenges", check="disguise")
            masked.challenge("Anna"), masked.card("rock")
            for other in third.get("me/others"):
                got.append(third.post("me/challenges", check="contest", target=other["handle"]))
                got += [other, third.token("cancel")]
            anna.card("rock")

            tap("left", "check", "pickpocket"), tap("left", "badge", thief)
            tap("right", "badge", "anna")
            tap("left", "card", "rock"), tap("right", "card", "paper")
            board.pads["left"].tap(RETEST)
            screen.until(lambda view: not view["throw"])
            got.append(steady(screen.heard[-1]))
            tap("left", "card", "rock"), tap("right", "card", "scissors")
            screen.until(lambda view: view["throw"])
            station.post("stations/main/clear", reason="nobody retests")
            assert station.get("journal", type="check")[-1]["actor"] == thief

            board.play(wearer, "anna")
            until(lambda: props.json("verdict"))
            assert props.json("verdict")[0]["names"]["actor"] == "A pale youth"
            names = {pad["name"] for view in screen.heard for pad in view["pads"].values()}
            assert names == {None, "Someone", "Anna", "A pale youth"}
            guide = station.http.get(f"{station.address}/gm/print/guide").text
            published = [props.json(topic) for topic in ("verdict", "power", "frenzy")]
            return steady([got, third.get("me"), published, guide])


def test_nothing_that_outsiders_get_differs_by_the_wearer_the_thief_or_the_secret_check(tmp_path):
    first = evening(tmp_path / "first", "kasimir", "gleb", SECRET_CHECKS[0])
    assert first == evening(tmp_path / "second", "gleb", "kasimir", SECRET_CHECKS[1])

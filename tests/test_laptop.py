"""What keeps the station running on Windows, as far as that shows without Wine."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import ifaddr
import pytest

import check_station
from check_station import system
from check_station.server.addresses import own_addresses

SOURCE = Path(check_station.__file__).parent
# The rest may load these only inside a function, once a device is asked for.
NOT_FOR_EVERY_SYSTEM = {"card", "hardware", "helper.py", "system"}
EVERYWHERE = [
    file
    for file in sorted(SOURCE.rglob("*.py"))
    if file.relative_to(SOURCE).parts[0] not in NOT_FOR_EVERY_SYSTEM and file.stem != "__main__"
]
LINUX_ONLY = {"fcntl", "grp", "periphery", "pty", "pwd", "resource", "termios", "tty"}
LOAD = """
import importlib, json, sys
for name in sys.argv[1:]:
    importlib.import_module(name.removesuffix(".__init__"))
print(json.dumps([m.__file__ for name, m in sys.modules.items() if "check_station" in name]))
"""


def imported_at_the_top(file):
    for statement in ast.parse(file.read_bytes()).body:
        match statement:
            case ast.Import(names):
                yield from (each.name.partition(".")[0] for each in names)
            case ast.ImportFrom(module, level=0):
                yield module.partition(".")[0]


def advice(call):
    """What to write instead of a call that works otherwise on Windows, if it is one."""
    *owner, name = ast.unparse(call.func).split(".")
    given, named = len(call.args), {each.arg for each in call.keywords}
    if "encoding" not in named and (
        (name, given) in {("read_text", 0), ("write_text", 1)}
        or ("text" in named and owner == ["subprocess"])
        or (name == "open" and re.search(r"open\((\)|.*'[rwax]\+?')", ast.unparse(call)))
    ):
        return "name the encoding"
    is_a_move = name in {"rename", "replace"} and given == 1 and not named
    if is_a_move and owner and owner[-1] != "keys":  # a phone's key is no file
        return "use system.replace"
    return None


def test_nothing_loads_a_module_that_windows_lacks():
    names = [".".join(file.relative_to(SOURCE.parent).with_suffix("").parts) for file in EVERYWHERE]
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", LOAD, *names]))
    guilty = [file for file in loaded if file and LINUX_ONLY & {*imported_at_the_top(Path(file))}]
    assert guilty == [system.posix.__file__]


def test_files_are_read_and_moved_in_a_way_that_works_on_windows():
    assert not [
        f"{file}:{node.lineno}: {advice(node)}"
        for file in EVERYWHERE
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call) and advice(node)
    ]


def test_the_lock_is_where_an_earlier_release_holds_it(tmp_path):
    command = "flock", tmp_path, "sh", "-c", "echo; read _"
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as earlier:
        earlier.stdout.readline()
        with pytest.raises(BlockingIOError), system.locked(tmp_path):
            pass


def test_the_first_address_is_one_that_a_phone_can_reach(monkeypatch):
    laptop = {
        "VirtualBox Host-Only Ethernet Adapter": ["192.168.56.1"],
        "Realtek PCIe GbE Family Controller": ["169.254.3.7"],
        "docker0": ["172.17.0.1"],
        "Intel(R) Wi-Fi 6 AX201 160MHz": [("fe80::1", 0, 7), "192.168.1.20"],
        "Software Loopback Interface 1": ["127.0.0.1"],
    }
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(each, 24, name) for each in addresses])
        for name, addresses in laptop.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert own_addresses()[:-1] == ["192.168.1.20", "192.168.56.1", "172.17.0.1"]

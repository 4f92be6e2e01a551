"""HTTPS with a self-signed certificate, made by the manual's own command."""

import re
import socket
import ssl
import subprocess
from pathlib import Path

import pytest
import requests

from tests.support.station import COMMAND, PASSWORD, Station, game_folder, until
from tests.support.wire import connect, rest_of

MANUAL = Path(__file__).parents[2] / "docs/reference/security.md"
SETTINGS = """
readers: {left: virtual, right: virtual}
tls: {certificate: certificate.pem, key: key.pem}
"""

pytestmark = pytest.mark.filterwarnings("ignore::urllib3.exceptions.InsecureRequestWarning")


@pytest.fixture(scope="module")
def station(tmp_path_factory):
    folder = game_folder(tmp_path_factory.mktemp("tls"), SETTINGS)
    recipe = re.search(r"openssl req (.*\\\n)*.*", MANUAL.read_text())[0]
    recipe = recipe.replace("10.42.0.1", "127.0.0.1")
    subprocess.run(recipe, shell=True, cwd=folder, check=True, capture_output=True)
    with Station(folder, scheme="https") as station:
        station.http.verify = folder / "certificate.pem"
        greeting = until(lambda: "PASSWORD" in station.output and station.output)
        yield station
        assert station.output == greeting, "a failed handshake got into the log"


def test_pages_the_login_and_websockets_work(station):
    assert f"{station.address}/gm" in station.output
    assert station.http.get(station.address).status_code == 200
    login = station.http.post(
        f"{station.address}/gm/login", {"password": PASSWORD}, allow_redirects=False
    )
    assert "Secure" in login.headers["Set-Cookie"]
    screen, feed = station.screen(), station.console()
    station.play()
    assert screen.until(lambda view: view["verdict"])["verdict"]["number"] == 1
    assert feed.until(bool)["number"] == 1


def test_too_large_a_request_is_answered(station):
    assert station.request("POST", "taps", data=bytes(2**20)).status_code == 413


def test_failed_and_unfinished_handshakes_hold_up_nobody(station):
    with connect(station) as silent:
        with pytest.raises(requests.ConnectionError):
            station.http.get(station.address.replace("https", "http"))
        with connect(station) as wire, pytest.raises(ssl.SSLCertVerificationError):
            ssl.create_default_context().wrap_socket(wire, server_hostname="127.0.0.1")
        with connect(station) as wire:
            wire.sendall(b"\x16\x03\x01\x02\x00\x01")
            wire.shutdown(socket.SHUT_WR)
            rest_of(wire)
        assert station.health() == 200
        assert b"HTTP" not in rest_of(silent)  # and it is dropped in the end


def test_a_certificate_that_cannot_be_used_is_a_message(tmp_path):
    command = [*COMMAND, "run", game_folder(tmp_path, SETTINGS), "--host=127.0.0.1", "--port=0"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.startswith("station.yaml") and "certificate.pem" in done.stderr

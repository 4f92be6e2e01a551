"""WebKit, the engine of iPhones, driven through WebDriver on a screen that nobody sees."""

import base64
import os
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle

import requests

from tests.support.programs import installed
from tests.support.station import PATIENCE, free_port, until


@contextmanager
def _running(*command, **options):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, **quiet | options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def webkit():
    """Gives a function that opens an address in a browser of its own."""
    installed("WebKitWebDriver", "webkit2gtk-driver")
    installed("Xvfb", "xvfb")
    with ExitStack() as stack:
        xvfb = "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1024x1024x24"
        screen = stack.enter_context(_running(*xvfb, stdout=subprocess.PIPE))
        env = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}", "NO_AT_BRIDGE": "1"}

        def browse(address):
            port = free_port()
            stack.enter_context(_running("WebKitWebDriver", f"--port={port}", env=env))
            window = Window(f"http://127.0.0.1:{port}", env)
            stack.callback(window.close)
            window.goto(address)
            return window

        yield browse


class Window:
    def __init__(self, driver, env):
        self._env, self._is_open = env, True
        self._http, self._address = requests.Session(), f"{driver}/session"
        self._http.trust_env = False

        def start():
            with suppress(requests.ConnectionError):
                return self.ask("POST", "", capabilities={})

        self._address += "/" + until(start, "WebKitWebDriver")["sessionId"]
        self.ask("POST", "/window/rect", width=390, height=844)

    def close(self):
        if self._is_open:
            self._is_open = False
            self.ask("DELETE", "")

    def ask(self, method, path, **body):
        json = body if method == "POST" else None
        answer = self._http.request(method, self._address + path, json=json, timeout=2 * PATIENCE)
        assert answer.ok, answer.text
        return answer.json()["value"]

    def goto(self, address):
        self.ask("POST", "/url", url=address)

    def reload(self):
        self.ask("POST", "/refresh")

    def evaluate(self, expression):
        return self.ask("POST", "/execute/sync", script=f"return {expression}", args=[])

    def click(self, selector):
        self.ask("POST", f"/element/{self._find(selector)}/click")

    def fill(self, selector, text):
        self.ask("POST", f"/element/{self._find(selector)}/value", text=text)

    def pass_the_warning(self):
        """Presses Yes in the browser's bar about a certificate, which WebDriver cannot reach."""
        installed("xdotool", "xdotool")
        right, heights = self.evaluate("outerWidth"), cycle(range(70, 140, 20))

        def press():
            place = str(right - 40), str(next(heights))  # the bar's height depends on the fonts
            subprocess.run(
                ["xdotool", "mousemove", *place, "click", "1"], env=self._env, check=True
            )
            time.sleep(0.3)
            return self.evaluate("location.protocol") == "https:"

        until(press, "the warning to be passed")

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.ask("GET", "/screenshot")))

    def _find(self, selector):
        (element,) = self.ask("POST", "/element", using="css selector", value=selector).values()
        return element

"""The system's Chromium, and pages that fail their test on any script error or outside request."""

import shutil
from contextlib import contextmanager
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import installed
from tests.support.station import PASSWORD, PATIENCE

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
# The headless shell is the same engine without a window around it, at half the cost.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_NO_GPU = ("--disable-gpu", "--disable-software-rasterizer")  # and none emulated
# Scripts that block WebSockets in each way that a browser or a network may.
NO_WEBSOCKETS = {
    "refused": "WebSocket = class { constructor() { setTimeout(() => this.onclose()) } close(){} }",
    "silent": "WebSocket = class { close() {} }",
    "forbidden": "WebSocket = class { constructor() { throw new DOMException('insecure') } }",
}

expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, _NAMES)), None)
    if not path:
        pytest.skip("Chromium is not installed (on Debian: apt install chromium-headless-shell)")
    with sync_playwright() as playwright:
        # No name can be looked up, as at a venue.
        rules = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
        browser = playwright.chromium.launch(executable_path=path, args=[rules, *_NO_GPU])
        yield browser
        browser.close()


def chromium_in(namespace, browser, folder):
    """Another Chromium, in a network namespace. It is the whole one, which can show a warning."""
    script = folder / "chromium"
    script.write_text(
        f'#!/bin/sh\nexec ip netns exec {namespace} {installed("chromium", "chromium")} "$@"\n'
    )
    script.chmod(0o755)
    return browser.browser_type.launch(executable_path=script, args=_NO_GPU)


class Pages:
    def __init__(self, browser, hosts=("127.0.0.1", "localhost")):
        self._hosts = hosts
        self._browser, self._contexts, self.faults = browser, [], []

    def open(self, address, login=None, **options):
        """Nothing moves unless a test asks for it: painting the lights takes a fifth of a core."""
        context = self._browser.new_context(**{"reduced_motion": "reduce"} | options)
        self._contexts.append(context)
        context.on("weberror", lambda error: self.faults.append(error.error.stack))
        context.on("console", self._logged)
        context.on("requestfailed", self._failed)  # as any to the outside does
        if login:
            origin = urljoin(address, "/")[:-1]
            form = {"form": login, "headers": {"Origin": origin}, "max_redirects": 0}
            assert context.request.post(f"{origin}/gm/login", **form).status == 303
        page = context.new_page()
        page.goto(address)
        return page

    def console(self, station, path="/gm", name="", password=PASSWORD, **options):
        """Logged in, on a phone."""
        login = {"gm": name, "password": password}
        return self.open(f"{station.address}{path}", login, **PHONE | options)

    def log_in(self, station, path="/gm", name="", password=PASSWORD, **options):
        """The same, by typing into the form."""
        page = self.open(f"{station.address}{path}", **PHONE | options)
        page.locator("#gm").fill(name)
        page.locator("#password").fill(password)
        with page.expect_navigation():
            page.locator("button[type=submit]").click()
        return page

    def close(self):
        for context in self._contexts:
            context.close()
        assert not self.faults

    def _logged(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _failed(self, request):
        if urlsplit(request.url).hostname not in (*self._hosts, None):
            self.faults.append(request.url)


def press(page, name):
    """The button or link of that name: in the open dialog, if there is one."""
    within = page.locator("dialog[open], body:not(:has(dialog[open]))")
    buttons = within.get_by_role("button", name=name, exact=True)
    buttons.or_(within.get_by_role("link", name=name, exact=True)).click()


def open_character(page, letters):
    tab(page, "cast")
    page.get_by_role("searchbox").fill(letters)
    expect(page.locator("#screen a.row")).to_have_count(1)
    page.locator("#screen a.row").click()


def confirm(page, button="Confirm"):
    press(page, button)
    expect(page.locator("dialog form")).to_have_count(0)


def choose(page, label, group=None):
    within = page.get_by_role("group", name=group, exact=True) if group else page.locator("dialog")
    within.get_by_role("radio", name=label, exact=True).check()


def prepare(page, *steps):
    """Opens the tab Prepare, and presses each row in turn."""
    tab(page, "prepare")
    for step in steps:
        page.locator("#screen").get_by_text(step, exact=True).click()


def tab(page, name):
    page.locator(f"nav a[href='#{name}']").click()
    expect(page.locator(f"nav a[href='#{name}']")).to_have_attribute("aria-current", "page")

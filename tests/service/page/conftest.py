"""Real Chromium on a real service. A test fails if any of its pages logs an error."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from servers import PATIENCE, Server

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
]
PATIENCE_MS = 1000 * PATIENCE
WIDE, NARROW = {"width": 1360, "height": 820}, {"width": 375, "height": 700}


@pytest.fixture(scope="module")
def browser():
    program = shutil.which(os.environ.get("CHROMIUM", "chromium")) or shutil.which(
        "chromium-browser"
    )
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("page"), "--rate", "100000") as running:
        yield running


@pytest.fixture(scope="module")
def windows():
    """Pages that share nothing with each other. They are used again, since each is slow to open."""
    return []


@pytest.fixture
def visit(browser, windows):
    """Opens an address in a browser of its own. `excused` errors are made on purpose."""
    listeners, errors = [], []

    def open_page(
        address, *, narrow=False, excused=(), color_scheme="light", offline=False, language=""
    ):
        if len(listeners) == len(windows):
            windows.append(browser.new_context(service_workers="block").new_page())
        page = windows[len(listeners)]
        page.set_default_timeout(PATIENCE_MS)
        page.set_viewport_size(NARROW if narrow else WIDE)
        page.emulate_media(color_scheme=color_scheme)
        page.context.set_offline(offline)

        def logged(message):
            if message.type == "error" and not any(each in message.text for each in excused):
                errors.append(message.text)

        listeners.append({"console": logged, "pageerror": lambda error: errors.append(error.stack)})
        for event, listener in listeners[-1].items():
            page.on(event, listener)
        page.set_extra_http_headers({"Accept-Language": language} if language else {})
        page.goto(address)
        return page

    yield open_page
    for page, own in zip(windows, listeners, strict=False):
        for event, listener in own.items():
            page.remove_listener(event, listener)
        if page.url.startswith("http"):
            page.evaluate("() => { localStorage.clear(); sessionStorage.clear(); }")
        page.goto("about:blank")
    assert errors == []

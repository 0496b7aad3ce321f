"""Real Chromium on a real service. A test fails if any of its pages logs an error."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from servers import PATIENCE, Server
from thumbs import BAD_LINE, TALL, Phone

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


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("page"), "--rate", "100000") as running:
        yield running


@pytest.fixture(scope="module")
def windows():
    """Pages that share nothing with each other. They are used again, since each is slow to open.

    Those on a bad line are kept apart.
    """
    return {False: [], True: []}


@pytest.fixture
def visit(browser, windows):
    """Opens an address in a browser of its own. `excused` errors are made on purpose."""
    used, errors = {}, []

    def window(bad_line):
        if free := [each for each in windows[bad_line] if each not in used]:
            return free[0]
        context = browser.new_context(service_workers="block", has_touch=bad_line)
        if bad_line:
            context.add_init_script(path=BAD_LINE)
        windows[bad_line].append(context.new_page())
        return windows[bad_line][-1]

    def open_page(
        address,
        *,
        narrow=False,
        excused=(),
        color_scheme="light",
        offline=False,
        language="",
        height=None,
    ):
        """With a `height`, it is a phone on a bad line."""
        page = window(bad_line=bool(height))
        page.set_default_timeout(PATIENCE_MS)
        page.set_viewport_size(
            NARROW | {"height": height} if height else NARROW if narrow else WIDE
        )
        page.emulate_media(color_scheme=color_scheme)
        page.context.set_offline(offline)

        def logged(message):
            if message.type == "error" and not any(each in message.text for each in excused):
                errors.append(message.text)

        used[page] = {"console": logged, "pageerror": lambda error: errors.append(error.stack)}
        for event, listener in used[page].items():
            page.on(event, listener)
        page.set_extra_http_headers({"Accept-Language": language} if language else {})
        page.goto(address)
        return page

    yield open_page
    for page, listeners in used.items():
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
        if page.url.startswith("http"):
            page.evaluate("() => { localStorage.clear(); sessionStorage.clear(); }")
        page.goto("about:blank")
    assert errors == []


@pytest.fixture
def phone_at(visit, ruleset, language):
    """Opens an address on a `Phone`, for a test that has a ruleset and a language."""

    def open_phone(address, kind=Phone, height=TALL):
        page = visit(
            address, language=language, height=height, excused=["ERR_INTERNET_DISCONNECTED"]
        )
        return kind(page, ruleset, language)

    return open_phone

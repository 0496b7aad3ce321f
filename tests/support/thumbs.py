"""A phone on a bad line, and one thumb. The screens that it checks are held to the page's sizes."""

import os
import re
from contextlib import contextmanager
from pathlib import Path

from pages import Thumb, english_on, flaws, ill_sized
from playwright.sync_api import Error, expect
from servers import PATIENCE

from deadreckon.core.engine.registry import get_ruleset

BAD_LINE = Path(__file__).with_name("bad_line.js")
TALL, SHORT = 667, 553
"""Pixels of a small phone's screen, and of what its browser's bars leave."""
# The page has no such flags or commands. It names one to whoever started the service.
_COMMANDS = re.compile(r"(^|\s)--(?!host)[a-z]|`(deadreckon|amend|ask|audit|branch|log|why)\b")
_DOTTED = re.compile(r"[\w-]+(?:\.[\w-]+)+")

# The kinds of element that a screen is made of, each with its parent's, but for the drawings.
_MAKE_UP = """() => {
    const kind = (each) => [each.localName, each.classList, each.role, ...each.getAttributeNames()];
    const kinds = [...document.querySelectorAll("body *:not(svg *), svg [role]")].map((each) =>
        `${[kind(each.parentElement), kind(each), each.checkVisibility(), !each.textContent]}`);
    return [...new Set(kinds)].sort().join(" ");
}"""
_audited = set()

# It looks and taps in one go, so that nothing can move in between.
_TAP = """async ([selector, scrolls, patience]) => {
    const middle = (each) => {
        const { x, y, width, height } = each.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
    };
    const aim = (target) => {
        if (!target.matches(".area")) return [middle(target.querySelector(".base") ?? target)];
        const spots = [...target.querySelectorAll(".ground")].flatMap((each) => {
            const { x, y, width, height } = each.getBoundingClientRect();
            return [0.2, 0.5, 0.8].map((share) => [x + width * share, y + height * share]);
        });
        return [middle(target.querySelector(".name")), ...spots];
    };
    for (const end = Date.now() + patience; Date.now() < end; ) {
        await line.quiet();
        const target = [...document.querySelectorAll(selector)].find((it) => it.checkVisibility());
        if (!target) continue;
        if (scrolls) target.scrollIntoView({ block: "center", inline: "center" });
        for (const [clientX, clientY] of aim(target)) {
            const under = document.elementFromPoint(clientX, clientY);
            if (!target.contains(under)) continue;
            const tap = { bubbles: true, cancelable: true, detail: 1, clientX, clientY };
            under.dispatchEvent(new MouseEvent("click", tap));
            return true;
        }
    }
    return false;
}"""


class Phone(Thumb):
    """Each request is late, and is lost once. A write is lost after the service has made it."""

    def __init__(self, page, ruleset, language):
        super().__init__(page)
        self.ruleset, self.language = ruleset, language

    def tap(self, selector, *, scrolls=False):
        """Unless it `scrolls`, what it taps must be on the screen as that is."""
        self.page.locator(selector).first.wait_for(state="attached")
        try:
            is_tapped = self.page.evaluate(_TAP, [selector, scrolls, 1000 * PATIENCE])
        except Error as error:  # A link may lead away before the page has said that it was tapped.
            if "context was destroyed" not in error.message:
                raise
            is_tapped = True
        if not is_tapped:
            self.picture("failed")
        assert is_tapped, f"{selector} is out of reach"
        self.taps += 1

    def insist(self, selector, *, scrolls=False):
        """The page says that this did not get through, and keeps all that was given for it."""
        self.tap(selector, scrolls=scrolls)
        expect(self.page.locator(".banner")).not_to_be_empty()
        self.page.locator(".banner button").dispatch_event("click")
        self.tap(selector, scrolls=scrolls)
        self.taps -= 1

    def zone(self, name):
        self.tap(f'.frame [data-area="{name}"]')

    def point(self, x, y):
        self.quiet()
        super().point(x, y)

    def spot(self, figure, across, down):
        self.quiet()
        super().spot(figure, across, down)

    def quiet(self):
        self.page.evaluate("line.quiet()")

    @contextmanager
    def stalled(self):
        """No request gets through meanwhile."""
        self.page.evaluate("line.quiet().then(line.hold)")
        yield
        self.page.evaluate("line.release()")

    @contextmanager
    def counting(self, taps):
        before = self.taps
        yield
        assert self.taps - before == taps

    def picture(self, name):
        """`SCREENSHOTS` names a folder for them."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{self.ruleset}-{self.language}-{name}.png")

    def check(self, name):
        """The screen as it is has no flaw, no word of another language and no rule's id.

        axe-core is slow, so it is spared a screen that it has passed in this language, and that is
        made of just the same kinds of element.
        """
        self.quiet()
        self.picture(name)
        app = self.page.locator("#app")
        screen = name, self.language, self.page.evaluate(_MAKE_UP)
        found = [
            *(ill_sized if screen in _audited else flaws)(self.page),
            *(each[0] for each in _COMMANDS.finditer(app.text_content())),
            *(get_ruleset(self.ruleset).rules.keys() & _DOTTED.findall(app.inner_text())),
            *(english_on(self.page) if self.language != "en" else ()),
        ]
        assert not found, f"{name}: {found}"
        _audited.add(screen)

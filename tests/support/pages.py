"""What a user does to the web page, and sees on it."""

import re

from axe_playwright_python.sync_playwright import Axe
from drawings import taps_of
from playwright.sync_api import expect
from servers import wait_until


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def shows(page, step, event=""):
    """Wait until the board is that of a point."""
    expect(page.locator(".stage")).to_have_attribute("data-point", f"{step}.{event}")


def hurry(page):
    """Shorten the page's pauses: against a double tap, and before it tries a request again."""
    page.evaluate(
        "() => { const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms > 5000 ? ms : 10); }"
    )


def figures(scope):
    return sorted(
        scope.locator("[data-figure]").evaluate_all("all => all.map(each => each.dataset.figure)")
    )


def figures_of(scene):
    return sorted(figure.name for figure in scene.figures)


def tap_zone(page, name):
    page.locator(f'[data-area="{name}"] .name').click()


def fits(page):
    """Whether nothing sticks out sideways."""
    return page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")


def settled(page):
    """Wait until the judge's board shows its script."""
    page.wait_for_function(
        "() => document.querySelector('main')?.dataset.script"
        " === document.querySelector('textarea')?.value && document.querySelector('textarea')"
    )


_IS_IN_SIGHT = """each => {
    const { x, y, width, height } = each.getBoundingClientRect();
    const isHit = each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    return each.isConnected ? isHit : null;
}"""


class Thumb:
    """It counts its taps, and reaches only what is on the screen: it never scrolls."""

    def __init__(self, page):
        self.page = page
        self.taps = 0

    def tap(self, selector):
        target = self.page.locator(selector).first
        expect(self.page.locator("body")).not_to_have_class("shielded")
        expect(target).to_be_visible()
        # It may be drawn again meanwhile, or the board may be about to give way to it.
        wait_until(lambda: target.evaluate(_IS_IN_SIGHT), f"{selector} is within reach")
        target.click()
        self.taps += 1

    def zone(self, name):
        self.tap(f'[data-area="{name}"] .name')

    def point(self, x, y):
        """A point of the picture, in its own lengths. A large board is first swiped to it."""
        *point, is_hit = self.page.locator(".frame svg").evaluate(_ON_THE_SCREEN, [x, y])
        assert is_hit, f"{x}, {y} is out of reach"
        self.page.mouse.click(*point)
        self.taps += 1

    def figure(self, name):
        self.tap(f'.frame [data-figure="{name}"]')

    def spot(self, figure, across, down):
        """A spot of an open table, so many pixels from a figure."""
        box = self.page.locator(f'.frame [data-figure="{figure}"] .base').bounding_box()
        self.page.mouse.click(box["x"] + across, box["y"] + down)
        self.taps += 1


def in_sight(locator):
    expect(locator).to_be_in_viewport(ratio=1)


_TOO_SMALL = """async () => {
    for (const _ of "12") await new Promise(requestAnimationFrame); // Letters follow a new size.
    const shown = each => each.checkVisibility({ visibilityProperty: true });
    const box = each => each.getBoundingClientRect();
    const controls = [...document.querySelectorAll(
        "button, input:not(label > *), label:has(input), select, textarea, summary, a")]
        .filter(each => shown(each) && Math.min(box(each).width, box(each).height) < 43.5);
    const size = each => parseFloat(getComputedStyle(each).fontSize)
        * (each.getScreenCTM ? Math.hypot(each.getScreenCTM().a, each.getScreenCTM().b) : 1);
    const letters = [...document.querySelectorAll("#app *:not(title, option, .icon *, .brand)")]
        .filter(each => [...each.childNodes].some(n => n.nodeType === 3 && n.data.trim()))
        .filter(each => shown(each) && size(each) < 10.9);
    return [...controls, ...letters].map(each => each.outerHTML.slice(0, 150));
}"""
# A figure, edge or zone must be taken or offered all over a square of 44 pixels round its middle.
# Where zones are there to be tapped, they must be that large themselves.
_OUT_OF_REACH = """async () => {
    const svg = document.querySelector(".game .frame svg");
    if (!svg) return [];
    const { middleOf, reach } = await import("page/reach.js");
    const isSmall = each => {
        const drawn = each.querySelector(".base, .ground");
        const { width, height } = drawn?.getBoundingClientRect() ?? {};
        return !(Math.min(width, height) >= 43.5);
    };
    const zones = svg.querySelector(".cloth") ? [] : [...svg.querySelectorAll("[data-area]")];
    const small = [...svg.querySelectorAll("[data-figure], .border"), ...zones].filter(isSmall);
    const missed = small.filter(each => {
        const [x, y] = middleOf(each);
        return [[-1, -1], [-1, 1], [1, -1], [1, 1]].some(([across, down]) => {
            const point = [x + 21.5 * across, y + 21.5 * down];
            const under = document.elementFromPoint(...point);
            return under?.closest(".frame") && !reach(svg, under, point).near.includes(each);
        });
    });
    const areTapped = svg.closest(".judge") || svg.querySelector(".chosen");
    return [...missed, ...(areTapped ? zones.filter(isSmall) : [])]
        .map(each => `out of reach: ${each.outerHTML.slice(0, 100)}`);
}"""


_VIOLATIONS = """() => axe.run({ resultTypes: ["violations"], selectors: false, preload: false })
    .then(found => found.violations)"""


def flaws(page):
    """What axe-core finds, and what is `ill_sized`."""
    if not page.evaluate("() => 'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate(_VIOLATIONS)
    return [
        *(f"{each['id']}: {each['nodes'][0]['html'][:150]}" for each in found),
        *ill_sized(page),
    ]


def ill_sized(page):
    """Controls under 44 pixels, lettering under 11, and overflow."""
    small = [*page.evaluate(_TOO_SMALL), *page.evaluate(_OUT_OF_REACH)]
    return [*small, *["too wide"] * (not fits(page))]


def front_tab(page, name):
    """`ask`, `games` or `new`, in any language."""
    page.locator(f'[data-tab="{name}"]').click()


# "Round" and "Walker" are in the French rulebooks, and one quest has a Latin title.
ENGLISH = re.compile(
    r"(?<![\w-])(the|and|with|of|to|is|are|not|no|its?|in(?! caligine)|for|from|by|at|this"
    r"|that|moves?|steps?|rules?|dice|die|roll|hits?|miss|wounds?|turn|game|board|key|legal"
    r"|refused|answer|result|choose|none|left|right|damage|street|door|hand|printed|house"
    r"|save|get)(?![\w…-])",
    re.IGNORECASE,
)
# What is read out or shown on a hover counts too. The ids of rules, and links, are no prose.
ALL_TEXT = """() => [
    document.title,
    ...[...document.querySelectorAll("#app *")].flatMap(each => [
        ...[...each.childNodes].filter(n => n.nodeType === Node.TEXT_NODE).map(n => n.data),
        ...["aria-label", "title", "placeholder", "label", "alt"].map(a => each.getAttribute(a)),
        each.matches("textarea") ? each.value : "",
    ])].filter(Boolean)"""


def english_on(page):
    """A secondary source is cited by its own title."""
    texts = (
        re.sub(r"SOURCE SECONDAIRE[^;]*|`[^`]*`|[\w-]+(\.[\w*-]+)+", "", each)
        for each in page.evaluate(ALL_TEXT)
    )
    return sorted({each for each in texts if ENGLISH.search(each)})


_ON_THE_SCREEN = """(svg, [x, y]) => {
    const find = () => {
        const point = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());
        return [point.x, point.y, svg.contains(document.elementFromPoint(point.x, point.y))];
    };
    const [across, down, isHit] = find();
    const { left, right, top, bottom } = svg.parentNode.getBoundingClientRect();
    if (!isHit) svg.parentNode.scrollBy(across - (left + right) / 2, down - (top + bottom) / 2);
    return find();
}"""


def draw(thumb, text, unit=100):
    """Make the `taps_of` a text in the workshop. `GROUP > TOOL` first opens that tool's tab."""
    page, chosen = thumb.page, ""
    for word, x, y in taps_of(text):
        group, _, tool = word.rpartition(" > ")
        if word != chosen:
            if group:
                thumb.tap(f'[data-group="{group}"]')
            if page.locator(f'[data-tool="{tool}"]').get_attribute("aria-pressed") != "true":
                thumb.tap(f'[data-tool="{tool}"]')
        chosen = word
        if x or y:
            thumb.point(x * unit, y * unit)
        expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")

"""A report as one HTML page that needs no other file and runs no script."""

from collections.abc import Iterable, Iterator
from html import escape
from importlib.resources import files

from deadreckon.core.language.voice import voice_of
from deadreckon.events.message import Joined, Msg, Name, Text
from deadreckon.events.voice import Voice
from deadreckon.replays.reports.model import (
    Bars,
    Chart,
    Finding,
    HeatMap,
    Lines,
    Method,
    Part,
    Report,
    Section,
    with_method,
)
from deadreckon.replays.reports.svg_charts import COLOURS, is_wide, svg_of

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


class Drawn(Report, frozen=True):
    """One that draws itself in a notebook."""

    def _repr_html_(self) -> str:
        return in_notebook(_body(self))


def assembled(
    name: str,
    title: Text,
    games: int,
    parts: Iterable[Part],
    voice: Voice,
    warnings: Iterable[Text] = (),
) -> Report:
    found = list(parts)
    made = Drawn(
        name,
        title,
        games,
        tuple(each for each in found if isinstance(each, Section)),
        tuple(warnings),
        voice.language,
        Joined(each.text for each in found if isinstance(each, Finding)),
        tuple(each.text for each in found if isinstance(each, Method) and each.text),
    )
    return voice.all(made)


def html_page(report: Report) -> str:
    return document(voice_of(report.language)(report.title), _body(report), report.language)


def _body(report: Report) -> str:
    voice = voice_of(report.language)
    games = Msg("{n:# game|# games}", n=report.games) if report.games else ""
    kicker = Joined(["deadreckon", Name(report.name, "report"), games], " · ")
    lines = [f'<p class="kicker">{escape(voice(kicker))}</p>']
    lines += [f"<h1>{escape(voice(report.title))}</h1>"]
    lines += [f'<p class="finding">{escape(voice(report.finding))}</p>'] * bool(report.finding)
    lines += (f'<p class="warning">{escape(voice(each))}</p>' for each in report.warnings)
    lines += (line for section in with_method(report) for line in _section(section, voice))
    return "\n".join(lines)


def _style() -> str:
    return (files(__package__) / "page.css").read_text(encoding="utf-8")


def in_notebook(body: str) -> str:
    """Some markup with a page's look. Nested, the style sheet leaves the notebook's own alone."""
    style = _style().replace(":root {", "& {").replace("body {", "& {")
    return (
        f'<div class="deadreckon-report"><style>.deadreckon-report {{\n{style}}}</style>'
        f"<main>{body}</main></div>"
    )


def document(title: str, body: str, language: str) -> str:
    """A page round some markup."""
    return f"""<!doctype html>
<html lang="{escape(language)}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>
{_style()}</style>
</head>
<body>
<main>
{body}
</main>
</body>
</html>
"""


def _section(section: Section, voice: Voice) -> Iterator[str]:
    yield f"<section><h2>{escape(voice(section.title))}</h2>"
    if section.charts:
        charts = "".join(_figure(chart, voice) for chart in section.charts)
        yield f'<div class="charts">{charts}</div>'
    if section.rows:
        numeric = section.numeric()

        def row(tag: str, texts: list[str]) -> str:
            kinds = (' class="number"' * (index in numeric) for index in range(len(texts)))
            cells = (f"<{tag}{k}>{escape(t)}</{tag}>" for k, t in zip(kinds, texts, strict=True))
            return f"<tr>{''.join(cells)}</tr>"

        yield f'<div class="rows"><table><thead>{row("th", section.headings())}</thead><tbody>'
        yield from (row("td", texts) for texts in section.texts())
        yield "</tbody></table></div>"
    yield from (f'<p class="note">{escape(voice(note))}</p>' for note in section.notes)
    yield "</section>"


def _figure(chart: Chart, voice: Voice) -> str:
    keys = "".join(
        f'<span><i class="{kind}"></i>{escape(voice(text))}</span>' for kind, text in _key(chart)
    )
    kind = "map" + " wide" * is_wide(chart) if isinstance(chart, HeatMap) else "wide"
    return (
        f'<figure class="{kind}">'
        f"<figcaption><b>{escape(voice(chart.title))}</b>{keys}</figcaption>"
        f"{svg_of(chart, voice)}</figure>"
    )


def _key(chart: Chart) -> Iterator[tuple[str, Text]]:
    if isinstance(chart, Lines):
        yield from ((f"c{index % COLOURS}", name) for index, name in enumerate(chart.series))
    elif isinstance(chart, Bars):
        if any(bar.low is not None for bar in chart.bars):
            yield "whisker", Msg("95% interval")
        if any(bar.expected is not None for bar in chart.bars):
            yield "expected", Msg("expected")

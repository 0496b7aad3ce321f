"""A report as one HTML page that needs no other file and runs no script."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files

from deadreckon.core.language.voice import voice_of
from deadreckon.events.message import Joined, Msg, Name, Text
from deadreckon.events.voice import Voice
from deadreckon.replays.reports.model import Bars, Chart, HeatMap, Lines, Report, Section
from deadreckon.replays.reports.svg_charts import COLOURS, is_wide, svg_of

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def html_page(report: Report) -> str:
    voice = voice_of(report.language)
    title, games = escape(voice(report.title)), Msg("{n:# game|# games}", n=report.games)
    kicker = escape(voice(Joined(["deadreckon", Name(report.name, "report"), games], " · ")))
    warnings = "".join(
        f'<p class="warning">{escape(voice(each))}</p>\n' for each in report.warnings
    )
    sections = "\n".join(line for section in report.sections for line in _section(section, voice))
    body = f'<p class="kicker">{kicker}</p>\n<h1>{title}</h1>\n{warnings}{sections}'
    return document(voice(report.title), body, voice.language)


def document(title: str, body: str, language: str) -> str:
    """A page round some markup."""
    style = (files(__package__) / "page.css").read_text(encoding="utf-8")
    return f"""<!doctype html>
<html lang="{escape(language)}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title>
<style>
{style}</style>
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

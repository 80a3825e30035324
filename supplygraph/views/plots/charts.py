"""Charts of scorers and of descriptions."""

from typing import Any

import numpy as np
from plotly import graph_objects as go

from supplygraph.analysis.plotted import Comparison, Descriptions
from supplygraph.domain.names import words
from supplygraph.support.context import spell
from supplygraph.support.wording import count, some
from supplygraph.views.handover.report import Column, Table
from supplygraph.views.plots.page import COLOURS, PlotPage, plain

_MEASURES = {"sampled_hr_at_10": "In the top ten, among 100 random others", "mrr": "Mean reciprocal rank, among all"}
_FEW_WORDS, _MOST_LISTED, _BARS = 5, 1000, 60


def chart(title: str, figure: Any, height: int = 380) -> dict[str, Any]:
    """Package a figure for the page. The title is kept outside the figure, so that it can wrap."""
    legend = {"orientation": "h", "y": 1.02, "yanchor": "bottom"}
    figure.update_layout(margin={"l": 10, "r": 10, "t": 30, "b": 10}, legend=legend, dragmode=False)
    return {"title": title, "height": height, **plain(figure)}


def scorers_page(data: Comparison) -> PlotPage:
    ordered, charts = sorted(data.rows, key=lambda row: [row[key] for key in _MEASURES]), []
    colours = ["grey" if row["scorer"] in data.baselines else COLOURS[0] for row in ordered]
    for key, title in _MEASURES.items():
        value, (low, high) = np.array([r[key] for r in ordered]), np.array([r[f"{key}_interval"] for r in ordered]).T
        dots = go.Scatter(
            x=value,
            y=[row["scorer"] for row in ordered],
            error_x={"array": high - value, "arrayminus": value - low, "color": "#9aa5b1"},
            marker={"size": 10, "color": colours},
            mode="markers",
            hoverinfo="x+y",
        )
        charts.append(chart(title, go.Figure(dots).update_xaxes(rangemode="tozero"), 100 + 26 * len(ordered)))
    best = ordered[-1]
    answer = (
        f"{best['scorer']} comes first, on {count(best['positives'], 'hidden link')} ({best['protocol']}). Bars are "
        "95% intervals: where two overlap, the data cannot tell those scorers apart. Baselines are grey. "
        f"This graph uses {data.in_use}."
    )
    advice = f"Name any of them with `{spell('scorer')}`."
    left_out = [f"Other scorers: {some(data.left_out, len(data.left_out))}. {advice}"] if data.left_out else []
    left_out.append(f"The other relations. Choose one with `{spell('relation')}`.")
    return PlotPage("charts.html", f"Which scorer finds {best['relation']} best", answer, charts, left_out)


def descriptions_page(data: Descriptions) -> PlotPage:
    lengths = np.array([len(company.description.split()) for company in data.companies] or [0])
    width = max(1, int(np.ceil(np.percentile(lengths, 99.5) / _BARS)))
    bars, counts = np.unique(np.minimum(lengths // width, _BARS), return_counts=True)
    figure = go.Figure(go.Bar(x=(bars + 0.5) * width, y=counts))
    figure.update_layout(xaxis_title="words", yaxis_title="companies", bargap=0.05)
    word_counts = ((len(set(words(c.description)) - set(words(c.name))), c) for c in data.companies)
    # A script without spaces has few words, however much it says.
    short = [(n, c) for n, c in word_counts if n < _FEW_WORDS and _is_brief(c.description, c.name)]
    short.sort(key=lambda entry: entry[0])
    rows = [[c.name, len(c.description.split()), c.description] for _, c in short[:_MOST_LISTED]]
    columns = [Column("Company", "name"), Column("Words", "number"), Column("Description", "prose")]
    note = f"Under {_FEW_WORDS} words beyond the name. A sentence on what each makes or does would help most."
    left_out = [
        f"{count(data.filtered_out, 'company')} that {spell('where')} excludes." if data.filtered_out else "",
        f"The table has the shortest {len(rows):,} of {len(short):,}." if len(rows) < len(short) else "",
        f"The last bar takes all of {_BARS * width:,} words or more." if bars[-1] == _BARS else "",
    ]
    return PlotPage(
        "charts.html",
        "Which descriptions are too short to be useful",
        f"{len(short):,} of {len(data.companies):,} are. The median has {np.median(lengths):.0f} words.",
        [chart("The lengths of all", figure)],
        left_out,
        [Table("Too short", columns, rows, note)],
    )


def _is_brief(description: str, name: str) -> bool:
    return len(description.encode()) < len(name.encode()) + 60

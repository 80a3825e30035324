"""Charts of scores, scorers and descriptions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from plotly import graph_objects as go
from plotly.subplots import make_subplots

from supplygraph.analysis.plotted import ScoreSample
from supplygraph.domain.values import Company
from supplygraph.views.plots.page import COLOURS, label


def scores_figure(sample: ScoreSample) -> Any:
    judged = sample.calibration == "judged"
    figure = make_subplots(1, 2, subplot_titles=("Scores of held-out pairs", f"Reliability ({sample.calibration})"))
    bins = np.histogram_bin_edges(np.concatenate([sample.true, sample.false]), 30)
    for scores, name, shade in (
        (sample.false, "judged false" if judged else "offered, not known", COLOURS[3]),
        (sample.true, "judged true" if judged else "offered and known", COLOURS[0]),
    ):
        share = np.histogram(scores, bins)[0] / max(len(scores), 1)
        bars = {"x": (bins[1:] + bins[:-1]) / 2, "y": share, "marker_color": shade, "opacity": 0.6}
        figure.add_bar(name=f"{name} ({len(scores):,})", row=1, col=1, **bars)
    table = sample.reliability
    figure.add_scatter(
        x=[0, 1], y=[0, 1], mode="lines", line={"color": "grey", "dash": "dot"}, name="perfect", row=1, col=2
    )
    most = max((row["pairs"] for row in table), default=1)
    figure.add_scatter(
        x=[row["confidence"] for row in table],
        y=[row["true"] for row in table],
        hovertext=[f"{row['pairs']:,} pairs" for row in table],
        marker={"color": COLOURS[2], "size": [5 + 25 * (row["pairs"] / most) ** 0.5 for row in table]},
        mode="lines+markers",
        name="observed (area: pairs)",
        row=1,
        col=2,
    )
    axes = {
        "xaxis_title": "score",
        "yaxis_title": "share of pairs",
        "xaxis2_title": "confidence",
        "yaxis2_title": "share true",
    }
    return figure.update_layout(
        title=f"{sample.scorer} on {sample.relation}, cold", barmode="overlay", bargap=0, **axes
    )


def scorers_figure(rows: Sequence[dict[str, Any]], baselines: Sequence[str]) -> Any:
    measures = {"sampled_hr_at_10": "Sampled HR@10", "mrr": "Mean reciprocal rank"}
    figure = make_subplots(1, 2, subplot_titles=list(measures.values()), shared_yaxes=True, horizontal_spacing=0.04)
    ordered = sorted(rows, key=lambda row: row["sampled_hr_at_10"])
    for column, key in enumerate(measures, 1):
        value, (low, high) = (
            np.array([r[key] for r in ordered]),
            np.array([r[f"{key}_interval"] for r in ordered]).T,
        )
        figure.add_scatter(
            x=value,
            y=[row["scorer"] for row in ordered],
            error_x={"array": high - value, "arrayminus": value - low, "color": "#9aa5b1"},
            marker={
                "size": 10,
                "color": ["grey" if r["scorer"] in baselines else COLOURS[0] for r in ordered],
            },
            mode="markers",
            hoverinfo="x+y",
            row=1,
            col=column,
        )
    title = f"Scorers on {rows[0]['relation']}, {rows[0]['protocol']}, with 95% intervals (baselines in grey)"
    return figure.update_layout(title=title, showlegend=False).update_xaxes(rangemode="tozero")


def descriptions_figure(companies: Sequence[Company]) -> Any:
    lengths = np.array([len(company.description.split()) for company in companies])
    width = max(1, int(np.ceil(np.percentile(lengths, 99.5) / 60)))
    bins = np.minimum(lengths // width, 60)  # the last bar takes the long tail
    bars = np.unique(bins)
    hover = []
    for bar in bars:
        members = np.flatnonzero(bins == bar)
        span = f"{lengths[members].min()} to {lengths[members].max()} words: {len(members):,}"
        hover.append("<br>".join([span, *(label(companies[row].name, 50) for row in members[:5])]))
    figure = go.Figure(go.Bar(x=(bars + 0.5) * width, y=np.bincount(bins)[bars], hovertext=hover, hoverinfo="text"))
    title = f"Length of {len(companies):,} descriptions: median {np.median(lengths):.0f} words"
    title += f", {(lengths == 0).sum():,} empty"
    return figure.update_layout(title=title, xaxis_title="words", yaxis_title="companies", bargap=0.05)

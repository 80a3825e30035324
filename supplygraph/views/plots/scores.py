"""The scores plot helps to choose a minimum confidence."""

from typing import Any

import numpy as np
from plotly import graph_objects as go

from supplygraph.analysis.plotted import ScoreSample
from supplygraph.support.context import spell
from supplygraph.views.confidence import meaning, meaning_in_a_test
from supplygraph.views.handover.report import Column, Table
from supplygraph.views.plots.charts import chart
from supplygraph.views.plots.page import COLOURS, PlotPage

_KEPT = (0.9, 0.75, 0.5, 0.25, 0.1, 0.05, 0.01)


def scores_page(sample: ScoreSample) -> PlotPage:
    left_out = [
        f"The counts are scaled up from {sample.sampled:.0%} of the companies." if sample.sampled < 1 else "",
        f"The charts have only pairs held out under the `{sample.protocol}` protocol, whose truth is known.",
        f"There, {meaning_in_a_test(sample.calibration, None)}." if sample.calibration == "known" else "",
    ]
    return PlotPage(
        "charts.html",
        f"Where to cut the {sample.relation} that {sample.scorer} infers",
        f"Pick a row, and give its option to `expand` or `recommend`. A cut applies to every relation, so look at the "
        f"others' plots too. It holds for one run, unless `expand` also gets `{spell('save', True)}`. "
        f"Here {meaning(sample.calibration, None)}.",
        [_spread(sample), _reliability(sample)],
        left_out,
        [_cuts(sample).without_blank_columns()],
    )


def _cuts(sample: ScoreSample) -> Table:
    every = sample.confidences
    cuts = {0.0, *(float(f"{cut:.2g}") for cut in (np.quantile(every, 1 - np.array(_KEPT)) if len(every) else ()))}
    rows = []
    for cut in sorted(cuts):
        if len(kept := every[every >= cut]):
            true = [None, None] if sample.calibration == "none" else [round(kept.sum() / sample.sampled), kept.mean()]
            option = spell("min_confidence", float(np.format_float_positional(cut)))
            rows.append([option, round(len(kept) / sample.sampled), len(kept) / len(every), *true])
    columns = [Column("To type", "name"), Column("Edges kept", "amount"), Column("Of all", "share")]
    return Table(
        "What each cut keeps", [*columns, Column("Should be true", "amount"), Column("Of those kept", "share")], rows
    )


def _spread(sample: ScoreSample) -> Any:
    judged, figure = sample.calibration == "judged", go.Figure()
    bins = np.histogram_bin_edges(np.concatenate([sample.true, sample.false]), 30)
    for scores, name, shade in (
        (sample.false, "judged false" if judged else "offered, not known", COLOURS[3]),
        (sample.true, "judged true" if judged else "offered and known", COLOURS[0]),
    ):
        share = np.histogram(scores, bins)[0] / max(len(scores), 1)
        figure.add_bar(
            x=(bins[1:] + bins[:-1]) / 2, y=share, marker_color=shade, opacity=0.6, name=f"{name} ({len(scores):,})"
        )
    figure.update_layout(xaxis_title="score", yaxis_title="share of pairs", barmode="overlay", bargap=0)
    return chart("Do true pairs score higher?", figure)


def _reliability(sample: ScoreSample) -> Any:
    table = sample.reliability
    most = max((row["pairs"] for row in table), default=1)
    figure = go.Figure(
        go.Scatter(x=[0, 1], y=[0, 1], mode="lines", line={"color": "grey", "dash": "dot"}, name="perfect")
    )
    figure.add_scatter(
        x=[row["confidence"] for row in table],
        y=[row["true"] for row in table],
        hovertext=[f"{row['pairs']:,} pairs" for row in table],
        marker={"color": COLOURS[2], "size": [5 + 25 * (row["pairs"] / most) ** 0.5 for row in table]},
        mode="lines+markers",
        name="observed (area: pairs)",
    )
    return chart("Is the confidence honest?", figure.update_layout(xaxis_title="confidence", yaxis_title="share true"))

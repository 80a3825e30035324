"""The results of `load`, `evaluate` and `demo`, for a person to read."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from supplygraph.domain.relations import Relation
from supplygraph.support.wording import count, when
from supplygraph.views.confidence import meaning_in_a_test
from supplygraph.views.terminal import Rows, print_table, say

if TYPE_CHECKING:
    from supplygraph.operations.demo import DemoResult
    from supplygraph.operations.load.result import LoadResult

_MEASURES = {
    "hits_at_10": "hits@10",
    "offered_hits_at_10": "as offered",
    "mrr": "MRR",
    "auc": "AUC",
    "f1_at_r": "F1@R",
    "median_rank": "median rank",
    "median_absolute_error": "median error",
    "mean_squared_log_error": "MSLE",
    "rmse": "RMSE",
    "coverage": "coverage",
    "hub_share": "hubs",
}


def print_load(result: LoadResult) -> None:
    say(f"Dry run: nothing was written to {result.database}." if result.dry_run else f"Wrote to {result.database}.")
    counts = {
        "Companies": {
            "stated": result.companies,
            "new": result.companies_added,
            "changed": result.companies_changed,
            "removed": result.companies_removed,
            "no longer stated, but kept for their edges or your edits": result.companies_kept,
            "embedded": result.embedded,
        },
        "Known edges": {
            "stated": result.known_edges,
            "rows with an amount or date": result.dealings,
            "new": result.edges_added,
            "removed": result.edges_removed,
        },
        "Verdicts": {"new": result.verdicts},
        "Values replaced": {f"of {name}": number for name, number in result.replaced.items()},
    }
    for what, numbers in counts.items():
        if any(numbers.values()):
            say(f"{what}: " + ", ".join(f"{n:,} {word}" for word, n in numbers.items() if n or word == "new") + ".")
    if any(vars(money := result.money).values()):
        parts = [f"{getattr(money, part):,.2f} {part.replace('_', ' ')}" for part in ("added", "repeated", "left_out")]
        unit = " ".join(filter(None, [result.currency, result.unit]))
        read = f" {money.read:,.2f} read = {' + '.join(parts)}."
        replaced = when(money.replaced, f" {money.replaced:,.2f} no longer counts.")
        say(f"Money{when(unit, f' ({unit})')}:{when(money.read or money.added or not replaced, read)}{replaced}")


def print_evaluation(rows: Rows, asked_for: Sequence[str]) -> None:
    for relation, group in groupby(rows, lambda row: row["relation"]):
        scorers = list(group)
        first = scorers[0]
        # Under `paper` both are measured among sampled companies, and only keep their released names in JSON.
        measures = _MEASURES | ({"hits_at_10": "", "mrr": "sampled MRR"} if first["protocol"] == "paper" else {})
        table = [
            {"scorer": row["scorer"], "sampled HR@10 (95%)": _with_interval(row, "sampled_hr_at_10")}
            | {title: row[key] for key, title in measures.items() if title and row.get(key) is not None}
            for row in scorers
        ]
        sizes = f"{count(first['queries'], 'company')}, {count(first['positives'], 'positive')}"
        print_table(table, title=f"{relation.capitalize()}, {first['protocol']}, source {first['source']}: {sizes}")
        say()
        for row in scorers[: len(set(asked_for)) or 1]:  # the baselines come last
            if row.get("reliability"):
                skill = "" if row["brier_skill"] is None else f", Brier skill {row['brier_skill']:.3f}"
                say(f"{row['scorer']}: {meaning_in_a_test(row['calibration'], row['base_rate'])}.")
                say(f"Expected calibration error {row['ece']:.3f}{skill}.")
                print_table(row["reliability"])
                say()


def _with_interval(row: Any, key: str) -> str:
    low, high = row[f"{key}_interval"]
    return f"{row[key]:.3f} ({low:.2f}-{high:.2f})"


def print_demo(result: DemoResult) -> None:
    print_load(result.load)
    total = result.expand.created + result.expand.updated + result.expand.unchanged
    say(f"Inferred edges: {total:,}.\n")
    rows = [
        {
            "as a": Relation.of_type(row["type"]).noun,
            **{key: row[key] for key in ("name", "confidence", "reason")},
        }
        for row in result.examples
    ]
    print_table(rows, title=f"For example, for {result.company}:")
    say(f"\n{result.credit}\n")
    say(f"Neo4j Browser: {result.browser}")
    say(f"Log in as {result.username}, with the password {result.password}")
    say("`supplygraph down` stops the server.")
    say("To open the workbench in your browser, run `supplygraph serve`.")

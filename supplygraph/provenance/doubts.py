"""Questions about ledgers that would probably be counted wrongly, though no rule can tell for sure."""

from collections import Counter, defaultdict

from supplygraph.provenance.reloading import NewLedger
from supplygraph.support.context import spell


def about_signs(ledger: NewLedger) -> str | None:
    """Ask if the guess at a mostly negative file's signs contradicts how an earlier file of its layout was read."""
    for item, _, new in ledger.statements:
        for old in item.old_statements:
            if old.dealings and old.file.path == new.file.path and old.file.negated == new.file.negated:
                break
            if old.dealings and old.file.layout == new.file.layout and old.file.negated != new.file.negated:
                was, now = ("purchases", "refunds") if old.file.negated else ("refunds", "purchases")
                return (
                    f"In {old.file.path}, negative amounts are {was}. Going ahead reads those of {new.file.path} as "
                    f"{now}. Give {spell('purchases', 'negative' if old.file.negated else 'positive')} if they are not."
                )
    return None


def about_sheets(ledger: NewLedger) -> str | None:
    """Ask if a sheet only repeats the workbook's other sheets, or sums them up without dates."""
    if len({statement.file.sheet for *_, statement in ledger.statements}) < 2:
        return None
    rows: dict[str, Counter[tuple[object, ...]]] = defaultdict(Counter)
    for _, pair, statement in ledger.statements:
        rows[statement.file.sheet].update((pair, d.day, d.amount) for d in statement.dealings if d.amount is not None)
    every = sum(rows.values(), Counter())
    paid_pairs = {pair for pair, day, _ in every if day}
    for sheet, listed in sorted(rows.items(), key=lambda entry: -entry[1].total()):
        if listed and all(
            every[pair, day, amount] >= 2 * times if day else pair in paid_pairs
            for (pair, day, amount), times in listed.items()
        ):
            return (
                f"The sheet {sheet!r} of {ledger.origin.path} seems to repeat or sum up money that is on its other "
                f"sheets. Going ahead counts it twice. Choose a sheet with {spell('sheet')}."
            )
    return None

"""What the reports on risk say of their own figures."""

AMOUNTS = (
    "Amounts are in the units that they were loaded in, with no currency converted, and add up every dealing that "
    "counts on the day. For one year's, give --since."
)
KNOWN_ONLY = "Shares are of what the graph knows. A supplier that no source states is missing from them."
CONFIDENCE = (
    "An inferred link is a lead to check. Its confidence is the share of such inferences that proved true, usually a "
    "lower bound, and along a path those are multiplied. With too few known links to learn from, it is only an order."
)


def capped(left_out: int, kept: str) -> str:
    more = f" That leaves out {left_out:,}; --max-inferred raises the cap." * bool(left_out)
    return f"Each has an inference on its path. A tier lists only {kept}.{more}"

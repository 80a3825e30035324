"""A placeholder is what a ledger writes where it withholds a supplier's name, such as "REDACTED".

Its rows count as spend, but it stands for many payees, so it is offered to nobody as a supplier.
"""

import re

from supplygraph.domain.names import words

_WITHHELD = re.compile(r"\b(redacted|redact|withheld|anonymi[sz]ed)\b")
_WHO = r"(suppliers?|vendors?|payees?|creditors?|customers?|names?|persons?|individuals?|accounts?|payments?)"
_WHOLE_NAME = re.compile(
    r"(personal|staff|employees?|members?) (expenses?|data|information|details|payments?|claims?|reimbursements?)"
    r"( removed)?"
    rf"|({_WHO} )*(unknown|confidential|undisclosed|anonymous|removed|not (known|disclosed|available|applicable))"
    rf"( {_WHO})*"
    rf"|(various|sundry|sundries|misc|miscellaneous|others?|multiple|one (time|off)|private|named)( {_WHO})*"
    rf"|(an )?individuals?( {_WHO})?|petty cash|commercially (sensitive|confidential)|x{{4,}}( x+)*"
)


def is_placeholder(name: str) -> bool:
    """Say whether a name stands in for one that was withheld. "Confidential Waste Ltd" is a real name."""
    text = " ".join(words(name))
    return bool(_WITHHELD.search(text) or _WHOLE_NAME.fullmatch(text))

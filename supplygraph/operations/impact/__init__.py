"""`impact`: these stop supplying, so who is hit, how hard, and whom could they call?"""

from supplygraph.operations.impact.job import ImpactOptions, impact
from supplygraph.operations.impact.result import Affected, Impact, Replacement

__all__ = ["Affected", "Impact", "ImpactOptions", "Replacement", "impact"]

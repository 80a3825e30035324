"""The `evidence` scorer: one score for each claim, which is a weighted sum of named signals.

`candidates` chooses the pairs worth scoring, `signals` describes them, `fit` learns the weights and the confidence
from the graph's own edges, and `explain` says what weighed most.
"""

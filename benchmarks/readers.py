"""Three readers on the same labelled names: the default patterns, a classifier, and a pretrained entailment model.

Usage: `[patterns] [classifier] [entailment]`. The last needs the `models` extra, and downloads 1.6 GB.
"""

from __future__ import annotations

import gzip
import json
import sys
import time
import zlib

from sklearn.linear_model import LogisticRegression

from benchmarks.data import DATA
from benchmarks.documents import RELATIONS, is_held_out, labels, read, reports
from benchmarks.report import table
from supplygraph.domain.encoders import DEFAULT_ENCODER
from supplygraph.embedding.choose import open_encoder
from supplygraph.reading.cues import MAY_MATTER, read_by_cues

HYPOTHESES = {
    "customers": "{} is our customer.",
    "suppliers": "{} is our supplier.",
    "competitors": "{} is our competitor.",
}


def held_out_names():
    """Map a hash to each name that a reader is asked about, in the passages that speak of trade or rivalry at all."""
    asked = []

    def collect(names):
        asked.extend(name for name in names if MAY_MATTER.search(name.lead + name.text))
        return [None] * len(names)

    for report in filter(is_held_out, reports()):
        read([reports()[report]], report, collect)
    return {f"{zlib.crc32(f'{name.author}{name.text}{name.start}'.encode()):08x}": name for name in asked}


def patterns():
    return read_by_cues


def _window(before, after):
    return f"{before[-160:]} Acme {after[:100]}".lower()


def _core_examples():
    """Yield CORE's sentences twice, with each of the two companies in turn as "we"."""
    with gzip.open(DATA / "sentences" / "train.json.gz") as file:
        examples = json.load(file)
    for example in examples:
        for author, other in (("e1", "e2"), ("e2", "e1")):
            words = list(example["context"])
            for end, word in ((author, "we"), (other, "\0")):
                first, last = example[f"{end}_start"], example[f"{end}_end"]
                words[first : last + 1] = [word, *[""] * (last - first)]
            author_buys = (author == "e1") != bool(example["invert_relation"])
            relations = {"competitor_of": "competitors", "client_of": "suppliers" if author_buys else "customers"}
            before, _, after = " ".join(filter(None, words)).partition("\0")
            yield _window(before, after), relations.get(example["relation"], "")


def classifier():
    encoder, (texts, relations) = open_encoder(DEFAULT_ENCODER.name), zip(*_core_examples(), strict=True)
    model = LogisticRegression(class_weight="balanced", max_iter=1000).fit(encoder.encode(list(texts)), relations)

    def reader(names):
        chances = model.predict_proba(encoder.encode([_window(f"{n.lead} {n.before}", n.after) for n in names]))
        return [(model.classes_[row.argmax()], row.max()) if model.classes_[row.argmax()] else None for row in chances]

    return reader


def entailment():
    from transformers import pipeline

    model = pipeline("zero-shot-classification", model="facebook/bart-large-mnli")

    def answer(name):
        claims = {hypothesis.format(name.name): relation for relation, hypothesis in HYPOTHESES.items()}
        premise = f"{name.lead} {name.text[max(0, name.start - 300) : name.start + 150]}"
        best = model(premise, list(claims), hypothesis_template="{}", multi_label=True)
        return claims[best["labels"][0]], best["scores"][0]

    return lambda names: list(map(answer, names))


def measured(reader, names, truth):
    started = time.process_time()
    said = [answer[0] if answer and answer[1] >= 0.5 and answer[0] in RELATIONS else "" for answer in reader(names)]
    milliseconds = 1000 * (time.process_time() - started) / len(names)
    right = sum(bool(relation) and relation == true for relation, true in zip(said, truth, strict=True))
    return right / sum(map(bool, said)), right / sum(map(bool, truth)), f"{milliseconds:.1f}"


if __name__ == "__main__":
    readers, asked = {make.__name__: make for make in (patterns, classifier, entailment)}, held_out_names()
    names, truth = zip(
        *((asked[r["name"]], r["relation"]) for r in labels("names.csv") if r["name"] in asked), strict=True
    )
    figures = [[title, *measured(readers[title](), names, truth)] for title in sys.argv[1:] or readers]
    table(f"{len(names)} names", ["reader", "precision", "recall", "CPU ms for a name"], figures)

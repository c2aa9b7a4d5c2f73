"""CaRB F1 of `relgrams.extract`, beside the stored outputs of three other systems.

python -m benchmarks.carb DATA [--split dev] [--entities spacy]
"""

import argparse
from collections import defaultdict
from pathlib import Path

import relgrams
from benchmarks.carb_score import Score, Triple, read_gold, read_output, score
from relgrams.annotation.settings import ModelSettings

PEERS = {"reverb": "ReVerb", "clausie": "ClausIE", "openie4": "OpenIE 4"}


def report(name: str, found: Score) -> None:
    figures = {"F1": found.f1, "precision": found.precision, "recall": found.recall, "area": found.area}
    print(f"{name:<28}", *(f"{label} {100 * value:.1f}" for label, value in figures.items()), sep="  ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds openie/")
    parser.add_argument("--split", default="dev")
    parser.add_argument("--entities", default=ModelSettings().entities)
    options = parser.parse_args()
    gold = read_gold(options.data / "openie" / f"{options.split}_gold.tsv")
    for stem, name in PEERS.items():
        file = options.data / "openie" / f"{options.split}_output_{stem}.tsv"
        if file.exists():
            report(name, score(gold, read_output(file)))

    sentences = list(gold)
    rows = relgrams.extract(sentences, models=ModelSettings(entities=options.entities))
    output = defaultdict(list)
    for doc_id, *triple in rows.select(
        "doc_id", "arg1_text", "rel_text", "arg2_text", "confidence"
    ).iter_rows():
        output[sentences[int(doc_id)]].append(Triple(*triple))
    report("relgrams", score(gold, output))


if __name__ == "__main__":
    main()

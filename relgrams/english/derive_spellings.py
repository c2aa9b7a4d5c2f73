"""Derives `spellings.tsv` from WordNet 3.0: `python -m relgrams.english.derive_spellings /usr/share/wordnet`."""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from relgrams.english.spellings import TABLE

_LOCATIONS = "15"
_LIVING_THINGS = ("05", "20")
"""WordNet's files of animals and plants, whose capitalized words are Latin."""


def derive(folder: Path) -> str:
    """The table: WordNet's licence, then lines of a kind and some of its words."""
    weights = _weigh_spellings(folder)
    kinds = defaultdict(set)
    for lower, forms in weights.items():
        best = max(sorted(forms), key=forms.__getitem__)
        if best != lower and lower.count("_") < 4 and len(lower) > 1:
            kinds["name"].add(best.replace("_", " "))
        if lower in forms and lower.isalpha():
            kinds["common"].add(lower)
    for file in folder.glob("*.exc"):
        for form, lemma, *_ in map(str.split, file.read_text("ascii").splitlines()):
            if form.isalpha() and lemma in weights.get(lemma, ()):
                kinds["common"].add(form)
    kinds["place"] = {name.lower() for name in kinds["name"]} & _places(folder)
    lines = defaultdict(list)
    for kind, words in kinds.items():
        for word in sorted(words):
            lines[kind, word[:2].lower()].append(word)
    licence = [
        line.split()[1:] for line in (folder / "data.adv").read_text("ascii").splitlines() if line[0] == " "
    ]
    rows = [" ".join(["#", *words]) for words in licence]
    return "\n".join(rows + ["\t".join([kind, *words]) for (kind, _), words in sorted(lines.items())]) + "\n"


def _places(folder: Path) -> set[str]:
    """The nouns whose first sense is in WordNet's file of locations."""
    data = (folder / "data.noun").read_text("ascii")
    index = (
        line.split() for line in (folder / "index.noun").read_text("ascii").splitlines() if line[0] != " "
    )
    firsts = {fields[0].replace("_", " "): int(fields[-int(fields[2])]) for fields in index}
    return {word for word, offset in firsts.items() if data[offset + 9 : offset + 11] == _LOCATIONS}


def _weigh_spellings(folder: Path) -> dict[str, Counter[str]]:
    """Each word's spellings, weighed by their senses' counts in WordNet's tagged text and then by their ranks."""
    counts = Counter[tuple[str, str, int]]()
    for key, sense, count in map(str.split, (folder / "cntlist.rev").read_text("ascii").splitlines()):
        word, _, code = key.partition("%")
        counts[word, ("noun", "verb", "adj", "adv", "adj")[int(code[0]) - 1], int(sense)] += int(count)
    weights: dict[str, Counter[str]] = defaultdict(Counter)
    for part in ("noun", "verb", "adj", "adv"):
        data = (folder / f"data.{part}").read_text("ascii")
        for line in (folder / f"index.{part}").read_text("ascii").splitlines():
            word, *fields = line.split()
            for rank, offset in enumerate(fields[-int(fields[1]) :] if line[0] != " " else (), 1):
                synset = data[int(offset) : data.index("|", int(offset))].split()
                for written in synset[4 : 4 + 2 * int(synset[3], 16) : 2]:
                    form = written.partition("(")[0]
                    if form.lower() == word and (form == word or synset[1] not in _LIVING_THINGS):
                        weights[word][form] += 100 * counts[word, part, rank] + 60 // rank + (form == word)
    return weights


if __name__ == "__main__":
    TABLE.write_text(derive(Path(sys.argv[1])), "ascii")

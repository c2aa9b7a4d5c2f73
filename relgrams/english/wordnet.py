"""Derives `nouns.tsv` from WordNet 3.0: `python -m relgrams.english.wordnet /usr/share/wordnet`.

A noun's class is the one that holds most of its senses' weight in WordNet's sense-tagged text.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

# A sense takes the first class that has one of these among its hypernyms. `word.2` is the word's second sense.
ANCHORS = {
    "weapon": "weapon.1 weaponry.1 explosive_device.1 explosive.1 ammunition.1",
    "vehicle": "vehicle.1 public_transport.1",
    "building": "structure.1 facility.1 way.6 workplace.1 establishment.4",
    "person": "person.1 people.1",
    "place": "location.1 geological_formation.1 body_of_water.1 land.4",
    "organization": "social_group.1",
    "disease": "ill_health.1 disorder.1 injury.1",
    "money": "monetary_unit.1 medium_of_exchange.1",
    "device": "device.1 equipment.1",
}
# Failing that, its lexicographer file decides.
FILES = {
    4: "event", 5: "animal", 6: "artifact", 7: "quality", 8: "body", 10: "message", 11: "event", 13: "food",
    15: "place", 18: "person", 20: "plant", 21: "money", 23: "number", 27: "substance", 28: "time",
}  # fmt: skip
PLACE_FILES = (15, 17)
# Where the news mostly means another sense than WordNet's tagged text does.
IN_NEWS = {
    "person": "troops troop police_officer source individual head chief candidate minister guard aide staff "
    "personnel victim casualty figure_skater speaker driver passenger fighter bomber killer attacker general "
    "agent subversive extremist commando paramilitary teen migrant crowd guide star coach sniper youth "
    "founder suicide_bomber opponent rival ally critic backer family_member",
    "organization": "bank group government regime administration ministry council board union party court "
    "military church media press police authority club side campaign network business guerrilla_force unit "
    "enterprise front cabinet newspaper airline startup",
    "place": "country nation state city town area border province district neighborhood village site world "
    "territory capital region coast",
    "building": "plant office headquarters school home house pipeline tower pylon power_line embassy base store "
    "pier port prison residence facility property window station",
    "weapon": "rocket shell mine arm dynamite car_bomb ied mortar knife",
    "vehicle": "drone tanker pickup flight jet van",
    "money": "share stock bond price fund profit revenue sale earnings dividend loss rate pound euro dlr yuan "
    "investment mark tax budget loan cash",
    "number": "percent pct % million billion trillion mln bln thousand hundred dozen point",
    "time": "quarter",
    "event": "attack election meeting talk strike fire explosion blast crash war game match trial race storm "
    "earthquake flood protest vote summit hurricane death incident shooting ceasefire",
    "message": "report statement bill law book film movie video email tweet memo letter story website",
    "disease": "virus coronavirus covid",
    "substance": "oil gas",
    "food": "food wheat corn grain",
    "other": "thing one way part case issue power interest life right system lot kind market position end trend "
    "technology brand term target demand level force space history innovation factor role initiative name",
}
# Compounds of these classes are Latin names and varieties that the news does not use.
NO_COMPOUNDS = ("animal", "plant", "body")


@dataclass(frozen=True)
class Synset:
    file: int
    words: list[str]
    pointers: list[tuple[str, str, str]]
    """Each pointer's symbol, target, and source and target word numbers."""


def lines(file: Path) -> Iterator[list[str]]:
    for line in file.read_text("ascii").splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


def read_synsets(file: Path) -> dict[str, Synset]:
    synsets = {}
    for fields in lines(file):
        end = 4 + 2 * int(fields[3], 16)
        starts = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
        pointers = [(fields[at], fields[at + 1], fields[at + 3]) for at in starts]
        synsets[fields[0]] = Synset(int(fields[1]), fields[4:end:2], pointers)
    return synsets


def classify_nouns(folder: Path, synsets: dict[str, Synset]) -> dict[str, str]:
    """The class of each common noun, and `place` for each capitalized name that is first of all a place's."""
    senses = {fields[0]: fields[-int(fields[2]) :] for fields in lines(folder / "index.noun")}
    tagged = {
        (key.partition("%")[0], int(rank)): int(count)
        for key, rank, count in lines(folder / "cntlist.rev")
        if "%1:" in key
    }
    anchors = {
        kind: {senses[name[:-2]][int(name[-1]) - 1] for name in names.split()}
        for kind, names in ANCHORS.items()
    }

    @cache
    def hypernyms(offset: str) -> frozenset[str]:
        above = [target for symbol, target, _ in synsets[offset].pointers if symbol == "@"]
        return frozenset({offset}.union(*map(hypernyms, above)))

    def class_of(offset: str) -> str:
        anchored = (kind for kind, tops in anchors.items() if tops & hypernyms(offset))
        return next(anchored, FILES.get(synsets[offset].file, "other"))

    classes = {}
    for noun, offsets in senses.items():
        weights: dict[str, float] = defaultdict(float)
        for rank, offset in enumerate(offsets, 1):
            synset = synsets[offset]
            written = next(word for word in synset.words if word.lower() == noun)
            if not any(symbol == "@i" for symbol, _, _ in synset.pointers):
                weight = tagged.get((noun, rank), 0) + 1 / rank**2
                weights[class_of(offset)] += weight if noun in synset.words else weight / 100
            elif rank == 1 and synset.file in PLACE_FILES and written[0].isupper():
                classes[written] = "place"
        if weights and noun.replace("_", "").replace("-", "").isalpha():
            kind = Counter(weights).most_common(1)[0][0]
            if "_" not in noun or (noun.count("_") == 1 and kind not in NO_COMPOUNDS):
                classes[noun] = kind
    return classes | {noun: kind for kind, nouns in IN_NEWS.items() for noun in nouns.split()}


def demonyms(folder: Path, synsets: dict[str, Synset]) -> dict[str, str]:
    """The place that each adjective such as `German` pertains to."""
    places: dict[str, str] = {}
    for adjective in read_synsets(folder / "data.adj").values():
        for symbol, target, numbers in adjective.pointers:
            if symbol == "\\" and target in synsets and synsets[target].file in PLACE_FILES:
                word = adjective.words[int(numbers[:2], 16) - 1]
                place = synsets[target].words[int(numbers[2:], 16) - 1]
                if word.istitle() and place[0].isupper():
                    places.setdefault(word, place)
    return places | {"American": "United_States", "British": "Britain", "Dutch": "Netherlands"}


def countries(synsets: dict[str, Synset]) -> set[str]:
    """The names of the instances of `European country`, `Asian nation` and the like."""
    return {
        word
        for synset in synsets.values()
        for symbol, target, _ in synset.pointers
        if symbol == "@i" and any(kind.endswith("country") for kind in synsets[target].words)
        for word in synset.words
    }


def derive(folder: Path) -> str:
    """The table: WordNet's licence, then lines of a class and some of its nouns, of countries, and of demonyms."""
    header = [line for line in (folder / "data.noun").read_text("ascii").splitlines() if line[0] == " "]
    rows = ["# Derived from WordNet 3.0 by relgrams.english.wordnet.", "#"]
    rows += [f"# {line.strip().partition(' ')[2]}".rstrip() for line in header]
    synsets = read_synsets(folder / "data.noun")
    groups = defaultdict(list)
    for noun, kind in sorted(classify_nouns(folder, synsets).items()):
        if kind != "other" or "_" in noun:
            groups[kind, noun[0]].append(noun)
    for word, place in sorted(demonyms(folder, synsets).items()):
        groups["demonym", word[0]].append(f"{word}={place}")
    groups["country", ""] = sorted(countries(synsets))
    rows += ["\t".join([kind, *nouns]).replace("_", " ") for (kind, _), nouns in sorted(groups.items())]
    return "\n".join(rows) + "\n"


if __name__ == "__main__":
    Path(__file__).with_name("nouns.tsv").write_text(derive(Path(sys.argv[1])), "ascii")

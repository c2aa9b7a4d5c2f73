"""Whatever the parser makes of a text, the stage's tables are valid, and each rule would notice if not."""

import random

import polars as pl
import pytest

from relgrams.expectations.checks import checks_of
from relgrams.expectations.rule import RULES
from relgrams.extraction import stages
from relgrams.extraction.stages import extract_rules
from relgrams.schemas.annotation import PARSES
from relgrams.schemas.extraction import TABLES
from tests.extraction.examples import parse

WORDS = (
    "be/VBZ not/VBZ 5/CD dozens/NNS million/CD until/IN respectively/RB have/VB say/VBD deny/VBD "
    "fail/VB set/VBD kill/VBN take/VBG accuse/VBN stop/VB not/RB no/DT the/DT "
    "who/WP that/WDT where/WRB he/PRP it/PRP they/PRP its/PRP$ there/EX fire/NN part/NN attack/NN murder/NN "
    "mayor/NN men/NNS plan/NN one/CD 1990/CD Friday/NNP Ann/NNP Lee/NNP Ohio/NNP Dayton/NNP President/NNP "
    "Secretary/NNP State/NNP Rebels/NNPS German/JJ able/JJ of/IN by/IN in/IN on/IN if/IN according/VBG to/TO "
    "off/RP and/CC or/CC may/MD co/NN -/HYPH ,/, “/`` ”/'' (/-LRB- </NN >/NN $/$ ./."
)
DEPS = (
    "nsubj nsubj nsubjpass dobj dobj attr acomp oprd dative prep prep pobj pobj agent pcomp conj conj cc ccomp "
    "xcomp advcl relcl acl appos compound amod poss det aux auxpass neg advmod npadvmod prt mark expl parataxis "
    "preconj punct dep"
)
ENTITIES = ("B-person", "I-person", "B-place", "B-organization", "I-other")


def random_parses(seed, sentences):
    """Trees that no parser would give, some with crossing arcs, over the words that the rules look for."""
    rng = random.Random(seed)
    rows = []
    for number in range(sentences):
        size = rng.randint(1, 14)
        words, tags = zip(*(entry.split("/") for entry in rng.choices(WORDS.split(), k=size)), strict=True)
        order = rng.sample(range(size), size)
        heads, deps = [order[0]] * size, rng.choices(DEPS.split(), k=size)
        for placed, token in enumerate(order[1:], 1):
            nearest = min(order[:placed], key=lambda other, token=token: abs(other - token))
            heads[token] = nearest if rng.random() < 0.7 else rng.choice(order[:placed])
        deps[order[0]] = "ROOT"
        space = rng.choice([" ", " ", ""])
        offsets = [sum(len(word + space) for word in words[:token]) for token in range(size)]
        entities = [rng.choice(ENTITIES) if word.istitle() or rng.random() < 0.1 else "O" for word in words]
        lemmas = [word.lower() for word in words]
        key = (f"{number // 10:04}", number % 10, 200 * (number % 10), space.join(words))
        ends = [offset + len(word) for offset, word in zip(offsets, words, strict=True)]
        rows.append((*key, False, words, offsets, ends, lemmas, tags, deps, heads, entities, [1.0] * size))
    return pl.DataFrame(rows, schema=PARSES.schema, orient="row")


def broken(frames):
    """The statements that the stage's tables break."""
    lazy = {name: frame.lazy() for name, frame in frames.items()}
    return {
        check.statement
        for table in TABLES
        for check in checks_of(table)
        if check.offenders(table.name, lazy).collect().height
    }


def test_any_tree_gives_valid_tables():
    parses = random_parses(0, 8000)
    tables = extract_rules(parses.lazy())
    assert min(table.height for table in tables.values()) > 10
    assert broken({"parses": parses, **tables}) == set()


def test_a_text_gives_the_same_rows_in_any_order_and_company(monkeypatch):
    parses = random_parses(1, 2000)
    whole = extract_rules(parses.lazy())
    monkeypatch.setattr(stages, "BATCH_SENTENCES", 7)
    some = pl.col("text_id") > "0100"
    for name, table in extract_rules(parses.filter(some).reverse().lazy()).items():
        assert table.equals(whole[name].filter(some))


def test_the_deepest_tree_does_not_overflow_the_stack():
    size = 1000
    chain = {
        "words": ["say"] * size,
        "lemmas": ["say"] * size,
        "tags": ["VBD"] * size,
        "entities": ["O"] * size,
    }
    tree = {"deps": ["ccomp"] * (size - 1) + ["ROOT"], "heads": [*range(1, size), size - 1]}
    place = {"text_id": "t", "sentence_no": 0, "start": 0, "offsets": list(range(0, 4 * size, 4))}
    place |= {"ends": list(range(3, 4 * size, 4)), "dateline": False, "entity_scores": [0.0] * size}
    parses = pl.DataFrame([chain | tree | place | {"text": "say " * size}], schema=PARSES.schema)
    assert extract_rules(parses.lazy())["clauses"].is_empty()


def test_an_empty_shard_gives_empty_tables():
    tables = extract_rules(PARSES.empty().lazy())
    assert [tables[table.name].schema for table in TABLES] == [table.schema for table in TABLES]


@pytest.mark.parametrize(
    "text",
    [
        "The report nots with concern the rise in prices.",
        " ".join(f"Who won what in round {number}?" for number in range(120)),
    ],
    ids=["slip", "quiz"],
)
def test_an_odd_article_gives_valid_tables(text):
    parses = parse(text)
    assert broken({"parses": parses, **extract_rules(parses.lazy())}) == set()


@pytest.mark.parametrize(
    ("documents", "text", "faulty"),
    [(100, "The mill was sold.", True), (99, "The mill was sold.", False), (500, "Who was it?", False)],
)
def test_only_a_sizeable_corpus_of_prose_must_give_tuples(documents, text, faulty):
    sentences = pl.LazyFrame({"doc_id": range(documents), "text": [text] * documents})
    offenders = RULES["extractions"]["a corpus of prose gives tuples"]
    assert offenders(sentences, sentences.clear()).collect().height == faulty
    assert offenders(sentences, sentences).collect().is_empty()


FAULTS = {
    "a surface text is what stands at its offsets": ("clauses", {"arg2_start": pl.col("arg2_start") + 1}),
    "a relation starts with `not ` just when it is negated": ("clauses", {"negated": True}),
    "a tuple has a first argument and a relation": ("clauses", {"arg1": pl.lit("")}),
    "a second argument has a type just when it is there": ("clauses", {"arg2": pl.lit("")}),
    "no argument is in angle brackets, which mark a type": ("clauses", {"arg2": pl.lit("<acm>")}),
}


@pytest.fixture(scope="module")
def sound():
    parses = parse(" ".join(f"[Ann Lee|person] visited [Oslo|place] with {n} friends." for n in range(3)))
    return {"parses": parses, **extract_rules(parses.lazy())}


@pytest.mark.parametrize("statement", RULES["clauses"])
def test_each_rule_fires_on_its_fault_alone(sound, statement):
    name, fault = FAULTS[statement]
    damaged = fault(sound[name]) if callable(fault) else sound[name].with_columns(**fault)
    assert broken(sound | {name: damaged}) == {statement}

"""The stage's tables, their rules, and the questions that they answer."""

import json
from datetime import date

import polars as pl
import pytest

from relgrams import RelgramsError
from relgrams.expectations import world as _rules  # noqa: F401
from relgrams.expectations.rule import RULES
from relgrams.query.world import WorldQueries
from relgrams.resources import Resources
from relgrams.schemas import world as schemas
from relgrams.schemas.corpus import COUNTED_PAIRS
from relgrams.world.settings import WorldSettings
from relgrams.world.stages import infer

OWNS, UNIT = "<-nsubj<-own->dobj->", "->appos->unit->prep->of->pobj->"
VISITS, BORN = "<-nsubj<-visit->dobj->", "<-nsubjpass<-bear->prep->in->pobj->"
PRESIDENT, DEPUTY = "<-amod<-president<-compound<-", "->appos->vice_president->prep->of->pobj->"
PEOPLE = {"Ada Moreau", "Moreau", "Luc Moreau", "Ben Ortiz"}
PLACES = {"France", "French", "Peru", "Chile", "Lyon"}

# Document, names and path, then whatever is unusual.
NEWS = [
    (1, "French", PRESIDENT, "Ada Moreau", {}),
    (1, "Moreau", VISITS, "Peru", {}),
    (2, "Luc Moreau", BORN, "Lyon", {}),
    (2, "Moreau", VISITS, "Chile", {}),
    (3, "French", PRESIDENT, "Ada Moreau", {}),
    (3, "Ben Ortiz", DEPUTY, "France", {}),
    (3, "Ben Ortiz", VISITS, "Peru", {"negated": True}),
    (3, "Ben Ortiz", VISITS, "Chile", {"hedged": True}),
    (4, "Ben Ortiz", VISITS, "Lyon", {"attribution": "rival"}),
    (4, "Ada Moreau", "<-nsubj<-meet->prep->with->pobj->", "Ben Ortiz", {}),
    (5, "Ada Moreau", VISITS, "European Union", {}),
    (5, "Ada Moreau", VISITS, "EU", {}),
    (6, "Fox", UNIT, "Vast Media", {}),
]
NEWS += [
    (
        7 + n % 9,
        *(
            (f"Firm{n // 3}", OWNS, f"Shop{n // 3}")
            if n * n % 7 < 2
            else (f"Shop{n // 3}", UNIT, f"Firm{n // 3}")
        ),
        {},
    )
    for n in range(150)
]


def tables_of(news, scratch):
    def type_of(name):
        return "person" if name in PEOPLE else "place" if name in PLACES else "organization"

    plain = dict.fromkeys(COUNTED_PAIRS.schema, 0) | {"negated": False, "hedged": False, "attribution": None}
    rows = [
        plain
        | {"doc_id": f"d{doc}", "sentence_no": n, "arg1": a, "path": path, "arg2": b}
        | {"arg1_type": type_of(a), "arg2_type": type_of(b)}
        | rest
        for n, (doc, a, path, b, rest) in enumerate(news)
    ]
    pairs = pl.LazyFrame(rows, COUNTED_PAIRS.schema)
    number = pl.col("doc_id").str.slice(1)
    given = {
        "counted_pairs": pairs,
        "documents": pairs.select(
            "doc_id",
            source_id=number,
            date=pl.date(2024, 1, number.cast(int)),
            duplicate_of=pl.lit(None, pl.String),
        ).unique(),
        "sentences": pairs.select(
            "doc_id", "sentence_no", text=pl.concat_str("arg1", "path", "arg2", separator=" ")
        ),
    }
    settings = WorldSettings(vectors="", sweeps=100)
    made = infer(
        **given, world=settings, seed=0, resources=Resources(), scratch=scratch, progress=lambda *_: None
    )
    return given | {name: frame.lazy() for name, frame in made.items()}


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    return tables_of(NEWS, tmp_path_factory.mktemp("scratch"))


@pytest.fixture(scope="module")
def world(tables):
    return WorldQueries(tables, {})


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("? is the president of France", ["Ada Moreau"]),
        ("who is france’s president", ["Ada Moreau"]),
        ("Who is the French president?", ["Ada Moreau"]),
        ("The president of France is ?", ["Ada Moreau"]),
        ("Ada Moreau is the president of ?", ["France"]),
        ("Who leads France?", ["Ada Moreau"]),
        ("Who is the vice president of France?", ["Ben Ortiz"]),
        ("Where was Luc Moreau born?", ["Lyon"]),
        ("Which country did Luc Moreau visit?", ["Chile"]),
        ("Who visited Peru?", ["Ada Moreau"]),
        ("Who did Ben Ortiz meet?", ["Ada Moreau"]),
        ("Who owns Fox?", ["Vast Media"]),
        ("Who is Fox owned by?", ["Vast Media"]),
        ("Who is the owner of Fox?", ["Vast Media"]),
        ("What does Vast Media own?", ["Fox"]),
        ("Does Vast Media own Fox?", ["yes"]),
        ("Is Ada Moreau the president of France?", ["yes"]),
        ("Did Ben Ortiz visit Peru?", ["no"]),
        ("Did Ben Ortiz visit Chile?", []),
        ("Does Fox own Vast Media?", []),
        ("Who does not own Fox?", []),
        ("Who is the vice-president?", ["Ben Ortiz"]),
        ("Who is Ada Moreau?", ["president of France"]),
        ("Who did Ada Moreau meet in Lyon?", []),
        ("Who owns Fox as a unit?", ["Vast Media"]),
        ("Who sued Fox?", []),
        ("Who is the president of Narnia?", []),
        ("Who owns .* (\\ [ \ud83d?", []),
    ],
)
def test_a_question_gets_what_the_corpus_says_in_any_wording(world, question, answers):
    rows = world.ask(question).filter(pl.col("probability") > 0.5)
    assert rows["answer"].to_list() == answers


def test_an_answer_has_evidence_and_dates_and_more_reports_make_it_surer(world):
    twice, once = (
        world.ask(f"Who is the {office} of France?").row(0, named=True) for office in ("president", "VP")
    )
    assert [(sentence["doc_id"], sentence["text"][:6]) for sentence in twice["evidence"]] == [
        ("d3", "French"),
        ("d1", "French"),
    ]
    assert (twice["first_seen"], twice["last_seen"]) == (date(2024, 1, 1), date(2024, 1, 3))
    assert 1 >= twice["probability"] > once["probability"] > 0.8
    assert world.ask("Who visited Lyon?")["asserted"].to_list() == [False]
    with pytest.raises(RelgramsError, match="2 to 40 words"):
        world.ask("")


def test_denials_and_hedges_are_no_facts_and_an_allegation_is_a_claim(tables):
    facts = tables["facts"].filter(pl.col("statement").str.starts_with("Ben Ortiz visits")).collect()
    assert facts.select("statement", "asserted").rows() == [("Ben Ortiz visits Lyon", False)]


@pytest.mark.parametrize(
    ("first", "second", "low", "high"),
    [
        ("French", "France", 0.95, 1),
        ("EU", "European Union", 0.95, 1),
        ("Moreau@d1", "Ada Moreau", 0.95, 1),
        ("Moreau@2", "Luc Moreau", 0.95, 1),
        ("Moreau@d1", "Moreau@d2", 0, 0.05),
        ("Moreau", "Ada Moreau", 0.45, 0.55),
        ("Luc Moreau", "Ada Moreau", 0, 0),
    ],
)
def test_forms_of_a_name_are_one_entity_and_namesakes_are_two(world, first, second, low, high):
    assert low <= world.same(first, second)["probability"].item() <= high


def test_an_unknown_name_has_no_answer_and_an_unknown_document_is_an_error(world):
    assert world.same("Narnia", "France").is_empty()
    with pytest.raises(RelgramsError, match="no document has"):
        world.same("Moreau@nowhere", "France")


def broken_rules(tables):
    finders = [finder for table in schemas.TABLES for finder in RULES[table.name].values()]
    arguments = ([tables[name] for name in f.__code__.co_varnames[: f.__code__.co_argcount]] for f in finders)
    return {f.__name__ for f, given in zip(finders, arguments, strict=True) if f(*given).collect().height}


@pytest.mark.parametrize("size", [0, 1, len(NEWS)])
def test_the_stage_keeps_every_rule(size, tmp_path):
    tables = tables_of(NEWS[:size], tmp_path)
    assert not broken_rules(tables)
    assert WorldQueries(tables, {}).ask("Who is the president of France?").height == bool(size)


@pytest.mark.parametrize(
    ("rule", "table", "damage"),
    [
        ("nameless", "entities", None),
        ("malformed", "relations", {"label": pl.lit("")}),
        ("unnormalized", "relation_paths", {"probability": pl.col("probability") / 2}),
        ("unread", "mentions", None),
        ("unlisted", "mentions", {"path": pl.lit("?")}),
        ("unsupported", "mentions", {"negated": False}),
        ("unsupported", "facts", {"asserted": True}),
        ("unsupported", "facts", None),
        ("unevidenced", "facts", {"first_seen": date(2030, 1, 1)}),
        ("unsampled", "mention_samples", None),
        ("unresolved", "referents", {"probability": 0.1}),
        ("untraced", "chain_traces", None),
        ("undiagnosed", "chain_diagnostics", None),
    ],
)
def test_each_rule_notices_its_damage(tables, rule, table, damage):
    damaged = tables[table].with_columns(**damage) if damage else tables[table].clear()
    assert rule in broken_rules(tables | {table: damaged})


def test_a_relation_may_not_follow_itself(tables):
    assert "looped" in broken_rules(
        tables | {"relation_links": pl.LazyFrame({"relation_id": [0], "parent_id": [0]})}
    )


def test_the_commands_print_answers_or_say_that_there_are_none(world, cli, monkeypatch):
    monkeypatch.setattr("relgrams.open", lambda *_: world)
    assert "Vast Media  (1 report, 2024-01-06)" in cli("ask", "Who owns Fox?").stdout
    assert json.loads(cli("ask", "Who owns Fox?", "--json").stdout)["evidence"][0]["doc_id"] == "d6"
    assert json.loads(cli("same", "French", "France", "--json").stdout)["probability"] > 0.95
    silent = cli("ask", "Who sued Fox?", "--json")
    assert (silent.returncode, silent.stdout, silent.stderr.strip()) == (0, "", "The corpus does not say.")
    assert "holds no name" in cli("ask", "Who owns Narnia?").stderr
    assert "Ask who" in cli("ask", "When did Ada Moreau visit Peru?").stderr


def test_false_names_do_not_hide_an_answer(tmp_path):
    news = [
        *NEWS,
        (20, "of France", "<-compound<-president<-compound<-", "Shop1", {}),
        (20, "Shop2", "->appos->president->prep->of->pobj->", "The", {}),
        (21, "Ben Ortiz", "->appos->president->prep->of->pobj->", "IS", {}),
    ]
    world = WorldQueries(tables_of(news, tmp_path), {})
    for question in ("Who is the president of France?", "who is the president of france"):
        assert world.ask(question)["answer"].to_list() == ["Ada Moreau"]
    assert world.ask("Who is the president of IS?")["answer"].to_list() == ["Ben Ortiz"]

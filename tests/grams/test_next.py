import polars as pl
import pytest

from relgrams import RelgramsError
from relgrams.grams.patterns import interpretations
from relgrams.query import neighbours
from relgrams.query.neighbours import UnknownTuple, find_pattern, occurrences
from tests.grams.corpora import released, stories

TOLD = stories(100, seed=0)
BOMBINGS = [number for number, story in enumerate(TOLD) if story[0].startswith("bomb")]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Bombs; exploded; ?", ("bomb", "explode", None)),
        ("(bomb; explode; )", ("bomb", "explode", "")),
        ("kidnapped", (None, "kidnap", None)),
        ("The ferries; have sunk", ("ferry", "sink", None)),
        ("the depot; was raided by; police", ("police", "raid", "depot")),
        ("?; has been killed in; *", (None, "be kill in", None)),
        ("ferry; is being towed to; port", ("ferry", "be tow to", "port")),
        ("prices; are rising; ?", ("price", "rise", None)),
        ("council; didn’t approve; the budget", ("council", "not approve", "budget")),
        ("<PERSON>; fled; ?", ("<person>", "flee", None)),
        ("Treasury bonds; fell; ?", ("treasury bond", "fall", None)),
    ],
)
def test_a_pattern_may_be_typed_naturally(typed, meant):
    assert meant in interpretations(typed).filter(cuts=0).select("arg1", "rel", "arg2").rows()


def test_followers_come_with_their_counts_values_and_examples(release):
    rows = release.next("Bombs; exploded in; ?", by="probability")
    kill = rows.filter(tuple="(blast; kill; ?)").row(0, named=True)
    assert kill["given"] == "(bomb; explode in; ?)"
    assert kill["count"] == kill["documents"] == kill["given_count"] == len(BOMBINGS)
    assert kill["probability"] == pytest.approx(1, abs=1e-3)
    assert (kill["arg2_values"], kill["example"]) == (["people"], "blast kill people.")
    assert rows["probability"].is_sorted(descending=True)


def test_the_default_ranking_gives_each_related_event_once(release, monkeypatch):
    monkeypatch.setattr(neighbours, "MIN_RELEVANCE", 0.01)
    rows = release.next("jury; convict; ?")
    assert sorted(rows["rel"]) == ["appeal", "sentence"]
    assert rows["relevance"].is_sorted(descending=True)


def test_the_default_ranking_leaves_out_an_event_that_follows_everything(tmp_path):
    told = [[*story[:4], "crowd;watch;", *story[4:]] for story in TOLD]
    release = released(told, tmp_path)
    events = release.next("blast; kill; ?", by="probability", events=True)
    best = events.group_by("rel").agg(pl.max("relevance")).sort("relevance")
    assert best.filter(pl.col("relevance") > 0)["rel"][0] == "watch"
    assert "watch" not in release.next("blast; kill; ?")["rel"]


def test_of_two_events_seen_once_the_one_that_english_relates_leads(tmp_path):
    told = [["jury;convict;killer", "chef;bake;cake", "judge;sentence;killer", "court;hold;hearing"], *TOLD]
    rows = released(told, tmp_path).next("?; convict; killer", by="association", events=True)
    relevance = dict(rows.select("tuple", "relevance").rows())
    assert relevance["(judge; sentence; ?)"] > 3 * relevance["(chef; bake; ?)"]
    assert "(?; hold; hearing)" in relevance and "(court; hold; ?)" not in relevance


def test_guesses_and_a_lack_of_events_are_announced(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(neighbours, "MIN_RELEVANCE", 1)
    tiny = released([["bomb;explode;", "blast;kill;people", "official;say;"]], tmp_path)
    assert tiny.next("bomb; explode; ?")["rel"].to_list() == ["kill"]
    assert set(tiny.next("blast; kill; ?")["rel"]) == {"say"}
    guessed, eventless = caplog.messages
    assert "only a guess" in guessed and "only the likeliest" in eventless


def test_values_and_examples_come_from_beside_the_pattern(tmp_path):
    near = [["police;arrest;man", f"court;free;thief{n % 2}"] for n in range(4)]
    rows = released([*near, *[["court;free;mayor"]] * 9], tmp_path).next(
        "police; arrest; ?", by="probability"
    )
    freed = rows.filter(tuple="(court; free; ?)").row(0, named=True)
    assert (freed["arg2_values"], freed["example"], freed["beside"]) == (
        ["thief0", "thief1"],
        "court free thief0.",
        True,
    )


def test_a_name_in_a_hedged_clause_is_no_value_and_no_example(tmp_path):
    release = released([["police;search;", f"{who};steal;car"] for who in ("ann", "bob")], tmp_path)
    frames = {name: release.table(name) for name in release.tables}
    frames["extractions"] = frames["extractions"].with_columns(
        arg1_kind=pl.lit("name"), hedged=pl.col("arg1") == "ann"
    )
    rows = type(release)(frames, release.settings).next("police; search; ?", by="probability")
    assert rows.filter(rel="steal").select("arg1_values", "example").rows() == [(["bob"], "bob steal car.")]


def test_association_puts_what_follows_everything_last(release):
    assert release.next("bomb; explode in; ?", by="association").tail(2)["rel"].to_list() == ["say", "say"]


def test_events_are_what_else_happened(release):
    every, events = (
        set(release.next("bomb; explode in; ?", by="probability", events=only)["rel"])
        for only in (False, True)
    )
    assert "say" in every - events
    assert events >= every - {"say"}


def test_direction_and_distance_choose_the_neighbours(release):
    def relations(**options):
        return set(release.next("jury; convict; ?", by="probability", **options)["rel"]) - {"say"}

    assert relations() == {"sentence", "appeal"}
    assert relations(direction="before") == {"try", "deny"}
    assert relations(direction="around", k=1) == {"deny", "sentence"}


@pytest.mark.parametrize("direction", ["after", "before", "around"])
def test_counting_afresh_agrees_with_the_stored_counts(release, direction):
    stored, afresh = (
        release.next("official; say; ?", direction=direction, by="probability", k=3, top=1000, recount=recount)
        .select("tuple_id", "count", "documents", "probability", "association")
        for recount in (False, True)
    )  # fmt: skip
    assert stored.height > 5 and set(stored.rows()) < set(afresh.rows())


@pytest.mark.parametrize("by", ["relevance", "probability"])
def test_layers_and_a_sample_of_articles_change_no_count(release, by, tmp_path, monkeypatch):
    def counts(tables, **options):
        rows = tables.next("official; say; ?", direction="around", by=by, top=1000, **options)
        assert rows["example"].null_count() == 0
        return set(rows.select("tuple", "count", "documents", "probability", "association").rows())

    whole = counts(release, recount=True)
    monkeypatch.setattr(neighbours, "SAMPLE_OCCURRENCES", 30)
    layered = counts(released(TOLD, tmp_path, cuts=[60, 90]))
    assert layered == counts(release) and (by == "relevance" or whole > layered)


def test_a_date_range_counts_only_its_own_articles(release):
    rows = release.next("bomb; explode in; ?", since="2020-01-03", until="2020-01-20")
    inside = [number for number in BOMBINGS if 2 <= number <= 19]
    assert rows["count"].max() == rows["given_count"][0] == len(inside)
    assert set(rows["doc_id"]) <= {f"d{number:03}" for number in inside}


def test_any_level_and_a_pattern_with_no_relation_are_answered(release):
    assert (
        "(<organization>; arrest; ?)"
        in release.next("blast; kill; people", level="type_any", by="probability")["tuple"]
    )
    assert set(release.next("blast; kill; ?", level="any_word")["level"]) == {"any_word"}
    assert "(judge; sentence; ?)" in release.next("Juries; ?; ?")["tuple"]


def test_a_tuple_whose_pairs_were_all_pruned_is_still_answered(tmp_path):
    tiny = released([["bomb;explode;", "blast;kill;people"]], tmp_path)
    assert set(tiny.next("bomb; explode; ?", by="probability")["tuple"]) == {
        "(blast; kill; ?)",
        "(?; kill; people)",
    }


@pytest.mark.parametrize(
    ("typed", "near"),
    [
        ("polise; arest; ?", "(police; arrest; ?)"),
        ("bomb; explode; ?", "(bomb; explode in; ?)"),
        ("Jurry; ?; ?", "(jury; convict; ?)"),
    ],
)
def test_an_unknown_tuple_gets_near_matches(release, typed, near):
    with pytest.raises(UnknownTuple, match="Near matches") as refusal:
        release.next(typed)
    assert refusal.value.matches["tuple"][0] == near


def test_a_change_of_pattern_or_an_empty_answer_is_announced(release, caplog):
    assert release.next("riot police; arrest; ?", by="probability")["given"][0] == "(police; arrest; ?)"
    assert release.next("?; appeal; ?").is_empty()
    assert release.next("?; try; ?", since="2030-01-01").is_empty()
    changed, last, undated = caplog.messages
    assert "never has (riot police" in changed and "no tuple after it" in last and "chosen" in undated


def test_a_release_without_wording_answers_without_examples(release):
    frames = {name: release.table(name) for name in release.tables}
    frames["sentences"] = frames["sentences"].with_columns(text=pl.lit(None, pl.String))
    rows = type(release)(frames, release.settings).next("blast; kill; ?")
    assert rows.height and rows["example"].count() == 0


@pytest.mark.parametrize(
    ("pattern", "options", "message"),
    [
        ("a; b; c; d", {}, "A pattern reads"),
        ("", {}, "A pattern reads"),
        ("?; ?; ?", {}, "needs a relation"),
        ("x" * 400, {}, "at most 300"),
        ("(.*[; '\\; \ud83d", {}, "never has"),
        ("say", {"k": 11}, "from 1 to 10"),
        ("say", {"top": 0}, "top"),
        ("say", {"by": "luck"}, "relevance, probability, association"),
        ("say", {"level": "all"}, "concrete"),
        ("say", {"since": "Monday"}, "must be a date"),
        ("say", {"since": "2020-02-01", "until": "2020-01-01"}, "empty"),
        ("say", {"delta": 0}, "above 0"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(release, pattern, options, message):
    with pytest.raises(RelgramsError, match=message):
        release.next(pattern, **options)


def test_a_patterns_occurrences_keep_their_own_words(release):
    pattern, _ = find_pattern(release, "<organization>; searched; ?")
    extractions = release.table("extractions")
    found = occurrences(release, pattern, "", extractions.collect_schema().names()).collect()
    assert found.height == len(BOMBINGS) and found.equals(extractions.filter(rel="search").collect())

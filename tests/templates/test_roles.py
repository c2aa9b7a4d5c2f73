import polars as pl

from relgrams.templates.slots import slots_of


def slots(*fillers, stories=6):
    """The roles, by label, of stories that each hold these `verb place head type` fillers."""
    rows = [(story, *filler.split()) for story in range(stories) for filler in fillers]
    frame = pl.DataFrame(rows, ["story", "verb", "place", "head", "type"], orient="row").with_columns(
        template_id=pl.lit("t"),
        doc_id=pl.col("story").cast(str),
        sentence_no=0,
        kind=pl.lit("noun"),
        referent=pl.col("head").rank("dense"),
        evidence=0.9,
    )
    found = slots_of(frame)["template_slots"]
    return {label: (type_, values) for label, type_, values in found.select("label", "type", "values").rows()}


def test_places_that_one_thing_fills_are_one_role():
    assert slots(
        "kidnap subject rebel person",
        "kidnap object mayor person",
        "release subject rebel person",
        "release object mayor person",
    ) == {"[rebel] kidnap/release": ("person", ["rebel"]), "kidnap/release [mayor]": ("person", ["mayor"])}


def test_the_subject_and_object_of_one_clause_are_two_roles_though_the_words_are_alike():
    found = slots("shoot subject man person", "shoot subject soldier person", "shoot object soldier person")
    assert set(found) == {"[man] shoot", "shoot [soldier]"}


def test_a_slot_that_mixes_types_is_split():
    assert slots("increase object percent number", "increase object year time") == {
        "increase [percent]": ("number", ["percent"]),
        "increase [year]": ("time", ["year"]),
    }


def test_an_event_has_one_place_whatever_the_verbs():
    assert slots("explode in city place", "kill near village place") == {
        "place": ("place", ["city", "village"])
    }


def test_an_organization_where_buildings_stand_is_a_building():
    found = slots("destroy object house building", "destroy object bank organization")
    assert [values for _, values in found.values()] == [["bank", "house"]]


def test_one_story_makes_no_role():
    assert slots("kidnap subject rebel person", stories=1) == {}

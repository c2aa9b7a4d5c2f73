import polars as pl

from relgrams.entities.short_forms import list_short_names


def test_a_short_name_that_is_a_place_and_a_person_lists_each_candidate_once_with_its_commoner_use():
    uses = [("jordan", "jordan", False)] * 9 + [("jordan", "jordan|person", True)] * 2
    uses += [("ann jordan", "ann jordan", True)] * 3
    names = pl.DataFrame(uses, ["key", "entity_key", "personal"], orient="row").with_row_index("doc_id")
    names = names.with_columns(gender=pl.lit(None, pl.String))
    shortened = pl.DataFrame(schema={"short": pl.String, "key": pl.String, "uses": pl.Int64})
    for seed in range(5):
        found = list_short_names(names.sample(fraction=1, shuffle=True, seed=seed), shortened)
        assert found.select("short", "entity_key", "texts", "alone").rows() == [
            ("jordan", "ann jordan", 3, 9)
        ]

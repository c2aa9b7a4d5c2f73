"""The short names that mean one entity so regularly that they join it for good: `Yale`, `Freedom Caucus`."""

import polars as pl

from relgrams.entities.candidates import NAME, NAME_NO, candidates, with_likeness
from relgrams.entities.short_names import SURE, rate

VOTING_TEXTS = 20
LEAST_SHARE = 0.5
"""Of a short name's texts."""
LEAST_SHARE_BY_KIND = 0.3
"""Where all that it leaves out is a word such as `University` or `News`."""


def usual_meanings(names: pl.DataFrame, short_names: pl.DataFrame, companions: pl.DataFrame) -> pl.DataFrame:
    """Each `entity_key` of a short name, with the `candidate` that it stands for in most of its texts.

    A surname has none, since others may bear it, and nor has a name as general as `Armed Forces`.
    """
    several, common, cut = pl.col("short").str.contains(" "), pl.col("common"), pl.col("cut")
    joinable = (pl.col("alone") <= 3 * pl.col("texts")) & (several | ~pl.col("personal"))
    asked = _voters(names, short_names.filter(joinable)["short"])
    found = with_likeness(candidates(asked, short_names, within=False), names, companions)
    options = rate(found).join(asked.select(*NAME, "stands_for"), on=NAME)

    by_kind = (cut == "start") & (pl.col("dropped") == "kind")
    general = common & (pl.col("generic") | (pl.col("dropped") == "place"))
    # Whether "John Ray" is "John Bel Ray" is for `people` to say.
    is_full = pl.col("given") & (pl.col("dropped") != "generation")
    namesakes = pl.col("personal") & (is_full | (pl.col("personal").sum().over(NAME_NO) > 1))
    town = (pl.col("type") == "place") & (cut == "start")
    apt = options.filter(joinable, several | ~common, by_kind | ~(general | town), ~namesakes)
    often = pl.when(by_kind & ~common & (pl.col("type") == "organization")).then(LEAST_SHARE_BY_KIND)
    needed = often.when("personal").then(SURE).otherwise(LEAST_SHARE)
    share = (pl.col("probability") * pl.col("stands_for") / pl.col("alone")).sum()
    shares = apt.group_by("entity_key", "candidate").agg(share=share.round(4), needed=needed.max())
    agreed = shares.filter(pl.col("share") > pl.col("needed")).sort("share", "candidate")
    return agreed.unique("entity_key", keep="last").select("entity_key", "candidate")


def _voters(names: pl.DataFrame, keys: pl.Series) -> pl.DataFrame:
    """All but a few texts of each of these keys are `settled`. Each of the few `stands_for` so many."""
    step = (pl.len().over("key") - 1) // VOTING_TEXTS + 1
    votes = pl.col("key").is_in(keys.implode()) & (pl.int_range(pl.len()).over("key") % step == 0)
    drawn = names.sort("doc_id").with_columns(settled=pl.col("settled") | ~votes)
    return drawn.with_columns(stands_for=pl.len().over("key") / (~pl.col("settled")).sum().over("key"))

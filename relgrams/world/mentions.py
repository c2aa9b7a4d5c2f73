"""A document's propositions as mentions: with entities for names, a sense, and the prior chance of a right reading."""

import polars as pl

from relgrams.english.paraphrases import LOCATING
from relgrams.entities.gazetteer import describe
from relgrams.extraction.propositions.features import NAME_LEVELS
from relgrams.schemas.extraction import NAME_TYPES
from relgrams.world.misreading import prior
from relgrams.world.senses import with_senses
from relgrams.world.settings import WorldSettings

ARGUMENTS = ("arg1", "arg2")

_WITHIN = (pl.col("arg1_type") == "place") & pl.coalesce("wider", "sense").is_in(LOCATING)
_AGREES = pl.col("arg1_part_of").list.contains(pl.col("arg2_geonames_id")).fill_null(False)
_INSIDE_OUT = pl.col("arg2_part_of").list.contains(pl.col("arg1_geonames_id")).fill_null(False)
_TOO_LARGE = (
    pl.col("arg1_kind").is_in(["country", "region"])
    & pl.col("arg2_kind").is_in(["region", "county", "city"])
    & ~_AGREES
).fill_null(False)


def resolve_mentions(
    documents: pl.LazyFrame,
    propositions: pl.LazyFrame,
    entity_mentions: pl.LazyFrame,
    document_entities: pl.LazyFrame,
    settings: WorldSettings,
) -> pl.LazyFrame:
    """Only those about two different entities."""
    rows = propositions.join(documents.select("doc_id", "text_id", "date"), on="text_id")
    named = _named_entities(entity_mentions, document_entities)
    named = pl.concat([named, _inner_places(rows, named)])
    for arg in ARGUMENTS:
        entities = named.select(
            "doc_id", pl.col("full_name").alias(arg), pl.exclude("doc_id", "full_name").name.prefix(f"{arg}_")
        )
        rows = rows.rename({f"{arg}_type": f"{arg}_tagged"}).join(entities, on=["doc_id", arg])
    rows = with_senses(rows.filter(pl.col("arg1_id") != pl.col("arg2_id")), back_off=settings.sharing)
    # Ohio is in neither Dayton nor Iowa, whatever a list of places seems to say.
    rows = rows.filter(~(_WITHIN & (_INSIDE_OUT | _TOO_LARGE)))
    rows = rows.with_columns(disputed=_WITHIN & pl.col("arg1_geonames_id").is_not_null() & ~_AGREES)
    signs = [pl.when(holds).then(pl.lit(name)) for name, holds in _signs().items()]
    features = pl.concat_list("features", *signs).list.drop_nulls()
    return rows.with_columns(features=features).with_columns(
        probability=prior(pl.col("features")).round(3).clip(0.001, 0.999)
    )


def _named_entities(entity_mentions: pl.LazyFrame, document_entities: pl.LazyFrame) -> pl.LazyFrame:
    """The entity of each document's full names. An adjective with no known place, such as `Soviet`, has none."""
    named = (
        entity_mentions.filter(~pl.col("nested"), ~pl.col("demonym") | pl.col("geonames_id").is_not_null())
        .with_columns(id="entity_id", type=pl.when("demonym").then(pl.lit("place")).otherwise("type"))
        .group_by("doc_id", "full_name")
        .agg(
            pl.col("id", "type", "geonames_id").sort_by("start").first(),
            whole=pl.col("confidence").filter(pl.col("text") == pl.col("full_name")).max(),
            uses=pl.len(),
        )
        .collect()
    )
    places = describe(named["geonames_id"].drop_nulls()).select(
        "geonames_id", "part_of", "kind", code="country"
    )
    usual = document_entities.group_by("doc_id", id="entity_id").agg(pl.col("name").min())
    named = named.join(places, on="geonames_id", how="left").with_columns(
        country=pl.col("kind").eq_missing("country"),
        namesakes=pl.when(type="person").then(
            pl.col("id").n_unique().over("doc_id", "type", pl.col("full_name").str.split(" ").list.last())
        ),
    )
    return named.lazy().join(usual, on=["doc_id", "id"])


def _inner_places(propositions: pl.LazyFrame, named: pl.LazyFrame) -> pl.LazyFrame:
    """A place that a document has only inside a body's name is the one that other documents mostly mean by it."""
    wanted = propositions.filter(rule="inner place").select("doc_id", full_name="arg2").unique()
    usual = (
        named.filter(pl.col("geonames_id").is_not_null())
        .sort(pl.len().over("full_name", "id"), "id", "doc_id")
        .unique("full_name", keep="last")
        .drop("doc_id")
    )
    return wanted.join(named, on=["doc_id", "full_name"], how="anti").join(usual, on="full_name")


def _signs() -> dict[str, pl.Expr]:
    """The features that only the entities can show."""

    def either(column: str, test: pl.Expr) -> pl.Expr:
        return pl.concat_list(f"{arg}_{column}" for arg in ARGUMENTS).list.eval(test).list.any()

    def one_word(kind: str) -> pl.Expr:
        return pl.any_horizontal(
            (pl.col(f"{arg}_type") == kind) & ~pl.col(f"{arg}_name").str.contains(" ") for arg in ARGUMENTS
        )

    located = pl.col("arg1_geonames_id").is_not_null() & pl.col("arg2_geonames_id").is_not_null()
    return {
        "retyped": pl.any_horizontal(pl.col(f"{arg}_type") != pl.col(f"{arg}_tagged") for arg in ARGUMENTS),
        **{f"full name below {level}": either("whole", pl.element() < level) for level in NAME_LEVELS},
        "surname of two people": pl.any_horizontal(
            (pl.col(f"{arg}_namesakes") > 1)
            & (pl.col(f"{arg}_end") - pl.col(f"{arg}_start") < pl.col(arg).str.len_chars())
            for arg in ARGUMENTS
        ),
        **{
            f"{kind} under another name": pl.any_horizontal(
                (pl.col(f"{arg}_type") == kind)
                & (pl.col(arg).str.contains(" ") != pl.col(f"{arg}_name").str.contains(" "))
                for arg in ARGUMENTS
            )
            for kind in NAME_TYPES
        },
        "both names recur": ~either("uses", pl.element() == 1),
        "person of one word": one_word("person"),
        "thing of one word": one_word("other"),
        "place not in the gazetteer": pl.any_horizontal(
            (pl.col(f"{arg}_type") == "place") & pl.col(f"{arg}_geonames_id").is_null() for arg in ARGUMENTS
        ),
        "name with a stray character": either(
            "name", pl.element().str.contains(r"^\W|[^\w.)]$|[\d?\x{FFFD}]")
        ),
        "name of many words": either("name", pl.element().str.count_matches(" ") > 4),
        "gazetteer agrees": _WITHIN & located & _AGREES,
        "gazetteer disagrees": _WITHIN & located & ~_AGREES,
        "gazetteer cannot confirm": pl.col("disputed"),
        "gazetteer has two countries": _WITHIN & located & (pl.col("arg1_code") != pl.col("arg2_code")),
    }

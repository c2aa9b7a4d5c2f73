"""Where and when each clause says that its event happened, and where each filler stands in the text."""

import polars as pl

from relgrams.english.lexicon import DATES
from relgrams.english.nouns import nouns
from relgrams.templates.predicates import OBJECT, PREDICATE, SENTENCE, Predicates

DATE, PLACE = "date", "place"
"""Two slots, and families, that any clause may have."""

IS_PLACE = pl.col("locates") & (pl.col("type") == "place") & (pl.col("slot") != OBJECT)
IS_PARTICIPANT = (pl.col("kind") != "pronoun") & ~pl.col("type").is_in(["quality", "time"]) & ~IS_PLACE

_AT = r"\b(?:in|at|near|outside|inside|across) (?:the |a )?"
_AREA = (
    r"(?:[\w'’-]+ ){0,4}(?:city|town|village|capital|province|state|district|region|suburb|island)(?: of|,)? "
)
_BEYOND_A_COMMA = r"(?:(?-i:\p{Lu})[^,]{0,40}, )?"
_LOCATING = rf"(?i){_AT}(?:{_AREA}|{_BEYOND_A_COMMA}(?:(?:north|south|east|west)[\w-]*|central|downtown) )?$"
# In an undated article these name a day all the same. `At a time` and `second` name none.
_RELATIVE = rf"(?i)\b(?:{'|'.join(sorted(DATES))}|last|next|this|ago)\b"
_LASTING = r"(?i)^(?:for|to|within|since|until|till|by|over|after|before|from|every|each) "
_IN_COURT = r"(?i)\b(?:charged with|suspicion of|(?:arrested|indicted|trial) for) $"
_ONE = r"^ (?:\p{Lu}|(?:an?|his|her|him)\b)"
_MEASURE = r"(?i)^.*\b(?:kg|kilos?|kilograms?|pounds?|tons?|tonnes?|sticks?|rounds?|charges?) of "

_MENTION_START, _TRIGGER_START = pl.col("mention_start"), pl.col("trigger_start")


def with_circumstances(
    found: Predicates, extractions: pl.LazyFrame, sentences: pl.LazyFrame, entity_mentions: pl.LazyFrame
) -> Predicates:
    """Add each clause's `trigger` and `place_id`, and arguments for its date and place. Fillers get their spans.

    A date or place is `inherited` if the parse does not attach it to that very trigger.
    """
    texts = sentences.select(*SENTENCE, sentence="text", sentence_start="start")
    clauses = _with_governing_dates(found.clauses.lazy().join(texts, on=SENTENCE).collect(), found.arguments)
    offset = _TRIGGER_START - pl.col("sentence_start")
    clauses = clauses.with_columns(
        trigger=pl.col("sentence").str.slice(offset, pl.col("trigger_end") - _TRIGGER_START)
    )
    clauses = _with_deaths_granted(clauses)
    mentions = (
        entity_mentions.filter(~pl.col("nested"))
        .select(
            *SENTENCE,
            "start",
            "end",
            "text",
            "entity_id",
            "type",
            "full_name",
            "demonym",
            "dateline",
            "geonames_id",
        )
        .collect()
    )
    places = _places(clauses, found.arguments, mentions, extractions)
    clauses = clauses.join(
        places.select(*PREDICATE, "geonames_id", place_id="entity_id"), on=PREDICATE, how="left"
    )
    fillers = found.arguments.join(clauses, on=PREDICATE, how="semi").filter(IS_PARTICIPANT)
    arguments = pl.concat(
        [_quoted(_apart(fillers, mentions), mentions).with_columns(inherited=False), _dates(clauses), places],
        how="diagonal_relaxed",
    )
    return Predicates(clauses.sort(PREDICATE), arguments)


def _with_deaths_granted(clauses: pl.DataFrame) -> pl.DataFrame:
    """`Charged with murdering her` doubts who did it, and not that she was killed. Its subject stays `alleged`."""
    before = pl.col("sentence").str.head(_TRIGGER_START - pl.col("sentence_start"))
    # What `the army is accused of killing` may be the very toll that is contested.
    of_one = pl.col("sentence").str.slice(pl.col("trigger_end") - pl.col("sentence_start")).str.contains(_ONE)
    charged = before.str.contains(_IN_COURT) | (before.str.contains(r"(?:accused|suspected) of $") & of_one)
    granted = (pl.col("hedge") == "claimed") & (pl.col("sense") == "kill") & charged
    return clauses.with_columns(hedged=pl.col("hedged") & ~granted.fill_null(False))


def _apart(fillers: pl.DataFrame, mentions: pl.DataFrame) -> pl.DataFrame:
    """`Trump and Kim met` has one subject in the parse, and here has two."""
    joint = (pl.col("kind") == "name") & pl.col("entity_id").is_null() & pl.col("head").str.contains(" and ")
    names = mentions.filter(~pl.col("demonym"), pl.col("type") != "other")
    parties = (
        fillers.filter(joint)
        .join(names, on=[*SENTENCE, "type"], suffix="_own")
        .filter(pl.col("start_own").is_between("start", "end", closed="left"))
        .with_columns(
            *(pl.col(f"{name}_own").alias(name) for name in ("start", "end", "text", "entity_id")),
            phrase="text_own",
            head=pl.col("full_name").str.to_lowercase(),
            last_word=pl.col("full_name").str.to_lowercase().str.extract(r"(\S+)$"),
        )
    )
    return pl.concat([fillers.filter(~joint), parties.select(fillers.columns)])


def _with_governing_dates(clauses: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """In `condemned the attack on Sunday`, a parser may give the noun's date to the verb. The noun inherits it."""
    when = ("time", "date_from", "date_to")
    governing = clauses.drop_nulls("time").join(
        arguments.drop_nulls("about").select(*PREDICATE, "about", "end"), on=PREDICATE
    )
    time_start = _find(governing["time"], governing["sentence"], governing["sentence_start"]).struct["start"]
    governing = (
        governing.filter(pl.lit(time_start).is_between("about", pl.col("end") + 1))
        .sort(PREDICATE)
        .unique(["doc_id", "about"], keep="first")
        .select("doc_id", pl.col(when).name.prefix("governing_"), trigger_start="about")
    )
    inherits = pl.col("time").is_null() & pl.col("governing_time").is_not_null()
    return (
        clauses.join(governing, on=PREDICATE, how="left")
        .with_columns(
            *(pl.when(inherits).then(f"governing_{name}").otherwise(name).alias(name) for name in when),
            date_inherited=inherits,
        )
        .drop(pl.selectors.starts_with("governing_"))
    )


def _dates(clauses: pl.DataFrame) -> pl.DataFrame:
    dated = clauses.filter(
        ~pl.col("time").str.contains(_LASTING),
        pl.col("date_from").is_not_null() | pl.col("time").str.contains(_RELATIVE),
    )
    phrase = dated["time"].str.replace(r"(?is),? (?:when|which|that|after|as)(?: \S+){2}.*", "")
    return (
        dated.select(
            *PREDICATE,
            "sentence_no",
            *_find(phrase, dated["sentence"], dated["sentence_start"]).struct.unnest(),
            slot=pl.lit(DATE),
            family=pl.lit(DATE),
            type=pl.lit("time"),
            kind=pl.lit("value"),
            inherited="date_inherited",
        )
        .drop_nulls("start")
        .with_columns(end=pl.col("start") + pl.col("text").str.len_chars().cast(pl.Int32))
    )


def _places(
    clauses: pl.DataFrame, arguments: pl.DataFrame, mentions: pl.DataFrame, extractions: pl.LazyFrame
) -> pl.DataFrame:
    """For each clause, the name of a place in its sentence that says where, as a row of arguments."""
    named = mentions.filter(pl.col("type") == "place", ~pl.col("demonym"), ~pl.col("dateline")).rename(
        {"start": "mention_start"}
    )
    verbs = (
        extractions.filter(rule="verb")
        .join(named.lazy(), on=SENTENCE, how="semi")
        .group_by(SENTENCE)
        .agg(verb_starts=_TRIGGER_START.unique())
        .collect()
    )
    pairs = clauses.join(named, on=SENTENCE).join(verbs, on=SENTENCE, how="left")
    attached = (
        arguments.filter("locates", pl.col("type") == "place")
        .select(*PREDICATE, phrase_start="start", phrase_end="end")
        .join(pairs.select(*PREDICATE, "mention_start"), on=PREDICATE)
        .filter(_MENTION_START.is_between("phrase_start", "phrase_end"))
        .select(*PREDICATE, "mention_start", attached=True)
        .unique()
    )
    passed = (
        pairs.select(*PREDICATE, "mention_start", "verb_starts")
        .explode("verb_starts")
        .filter(pl.col("verb_starts").is_between("trigger_start", "mention_start", closed="none"))
        .select(*PREDICATE, "mention_start", past_a_verb=True)
        .unique()
    )
    before = pl.col("sentence").str.head(_MENTION_START - pl.col("sentence_start")).str.tail(80)
    noun_start = pl.col("trigger_end") - pl.col("noun_phrase").str.len_chars()
    after = pl.col("sentence").str.slice(pl.col("end") - pl.col("sentence_start"), 2)
    # `The Kabul attack` was in Kabul, but `the US attack` and `Turkey-EU talks` may have been anywhere.
    modifies = (
        _MENTION_START.is_between(noun_start, _TRIGGER_START).fill_null(False)
        & after.str.starts_with(" ")
        & ~before.str.ends_with("-")
        & ~pl.col("text").is_in([*nouns().countries])
    )
    follows = (
        (_MENTION_START > _TRIGGER_START) & before.str.contains(_LOCATING) & pl.col("past_a_verb").is_null()
    )
    follows &= ~after.str.contains("^['’]s")
    key = [*PREDICATE, "mention_start"]
    return (
        pairs.join(attached, on=key, how="left")
        .join(passed, on=key, how="left")
        .with_columns(inherited=pl.col("attached").is_null())
        .filter(~pl.col("inherited") | follows | modifies)
        .sort(pl.col("geonames_id").is_null(), "inherited", ~follows, "mention_start")
        .unique(PREDICATE, keep="first")
        .select(
            *PREDICATE,
            "sentence_no",
            "text",
            "end",
            "entity_id",
            "type",
            "inherited",
            "geonames_id",
            start="mention_start",
            head=pl.col("full_name").str.to_lowercase(),
            slot=pl.lit(PLACE),
            family=pl.lit(PLACE),
            kind=pl.lit("name"),
        )
    )


def _quoted(fillers: pl.DataFrame, mentions: pl.DataFrame) -> pl.DataFrame:
    """Narrow each filler's `text`, `start` and `end` to its bare noun phrase, less a measure such as `5 kg of`.

    A pronoun or short name is quoted as the phrase that it stands for, where the article first has it. A filler is
    `resolved` if its own clause does not write it out.
    """
    phrase = pl.col("phrase")
    rows = fillers.with_columns(
        pl.when(pl.col("type") == "weapon").then(phrase.str.replace(_MEASURE, "")).otherwise(phrase)
    )
    rows = rows.with_columns(here=_find(rows["phrase"], rows["text"], rows["start"]))
    written, unwritten = rows.drop_nulls("here"), rows.filter(pl.col("here").is_null())
    elsewhere = pl.concat(
        [
            written.select("doc_id", "phrase", elsewhere="here"),
            mentions.select("doc_id", phrase="text", elsewhere=pl.struct("start", "text")),
        ]
    ).join(unwritten, on=["doc_id", "phrase"], how="semi")
    first = elsewhere.sort(pl.col("elsewhere").struct["start"]).unique(["doc_id", "phrase"], keep="first")
    last_word = _find(unwritten["phrase"].str.extract(r"(\S+)$"), unwritten["text"], unwritten["start"])
    unwritten = (
        unwritten.with_columns(shortened=last_word)
        .join(first, on=["doc_id", "phrase"], how="left")
        .filter(pl.coalesce("elsewhere", "shortened").is_not_null() | pl.col("text").str.contains(" "))
        .with_columns(
            here=pl.coalesce("elsewhere", "shortened", pl.struct("start", "text")),
            resolved=pl.col("shortened").is_null(),
        )
        .select(*written.columns, "resolved")
    )
    return (
        pl.concat([written.with_columns(resolved=False), unwritten])
        .rename({"start": "written_start", "end": "written_end", "text": "written"})
        .unnest("here")
        .with_columns(end=pl.col("start") + pl.col("text").str.len_chars().cast(pl.Int32))
    )


def _find(words: pl.Series, around: pl.Series, around_start: pl.Series) -> pl.Series:
    """The `start` and `text` of `words` in the text `around`, or null. Case is ignored, since capitals are restored."""
    rows = pl.DataFrame({"sought": words.str.to_lowercase(), "around": around, "start": around_start})
    sought = pl.col("sought")
    # `find` counts bytes, and offsets are code points.
    offset = pl.col("around").str.to_lowercase().str.split(sought).list.first().str.len_chars()
    rows = rows.with_columns(offset=offset).with_columns(
        text=pl.col("around").str.slice("offset", sought.str.len_chars()),
        start=(pl.col("start") + pl.col("offset")).cast(pl.Int32),
    )
    found = (pl.col("text").str.to_lowercase() == sought) & (sought != "")
    return rows.select(pl.when(found).then(pl.struct("start", "text"))).to_series()

"""How likely an event, and each of its arguments, is to be right: two models, fitted to model-labelled rows."""

import polars as pl

from relgrams.english.conflict import COMBATANTS, FORCE_VERBS, HARM_VERBS
from relgrams.english.synonyms import ACTOR, IDEA, NOTHING
from relgrams.templates.circumstances import DATE, PLACE
from relgrams.templates.logistic import Model, crossed
from relgrams.templates.predicates import IS_HEADCOUNT, OBJECT, SUBJECT, UNSAID

_NOUN, _SLOT = pl.col("noun").is_not_null(), pl.col("slot")
_FORCE = pl.col("verb").is_in(FORCE_VERBS) | pl.col("sense_verb").is_in(FORCE_VERBS)
_VIOLENT = _FORCE | pl.col("sense_verb").is_in(HARM_VERBS)
_CLASS = pl.when(_FORCE).then(pl.lit("force")).when(_VIOLENT).then(pl.lit("harm")).otherwise(pl.lit("other"))
_LISTED = pl.col("listed")
_FORM = pl.when(_NOUN).then(pl.lit("noun")).otherwise("voice")
_SETTING = _SLOT.is_in([DATE, PLACE])
_KIND_OF_SLOT = pl.when(_SLOT.is_in([SUBJECT, OBJECT, DATE, PLACE])).then(_SLOT).otherwise(pl.lit("other"))
DOES_VIOLENCE = (_SLOT == SUBJECT) & _VIOLENT & (pl.col("sense") != "die")
_BETWEEN = pl.col("between")
_SITES = _BETWEEN.str.contains(r"^ (?:\S+ ){0,4}(?:at|in|inside|outside|near|on) ") & ~_BETWEEN.str.contains(
    r" (?:for|to|from|with|about|after|before|over|following|and) "
)
"""`At the gate of a hospital in` leads to the event's own place, however far off."""

EVENT = Model(
    "event",
    {
        "context_fit": pl.col("context_fit"),
        "others_nearby": pl.col("others_nearby").log1p(),
        "others_in_article": pl.col("others_in_article").log1p(),
        "force": _FORCE,
        "force_in_context": _FORCE * pl.col("context_fit"),
        "force_near_harm": _FORCE & (pl.col("harm_nearby") > 0),
        "force_and_harm_in_article": _FORCE * pl.col("harm_share").sqrt(),
        "force_by_named_person": _FORCE & pl.col("by_named_person"),
        "bare_force_by_named_person": _FORCE & pl.col("by_named_person") & ~pl.col("has_evidence"),
        "force_by_named_person_in_context": _FORCE
        * pl.col("by_named_person").cast(pl.Int8)
        * pl.col("context_fit"),
        "force_by_combatant": _FORCE & pl.col("subject_head").is_in(COMBATANTS),
        "force_with_evidence": _FORCE & (pl.col("has_evidence") | pl.col("place_id").is_not_null()),
        "force_by_a_speaker": _FORCE & pl.col("subject_speaks"),
        "force_on_a_speaker": _FORCE & pl.col("object_speaks"),
        "listed": _LISTED,
        "stray": pl.col("stray"),
        "stray_in_context": pl.col("stray") * pl.col("context_fit"),
        "leads_its_template": pl.col("leading"),
        "unlisted_follower": ~_LISTED & ~pl.col("leading"),
        "follower_in_context": ~pl.col("leading") * pl.col("context_fit"),
        "tie": pl.col("tie"),
        "noun": _NOUN,
        "plural_noun": _NOUN & pl.col("trigger").str.to_lowercase().str.ends_with("s"),
        "object_unsaid": pl.col("object") == UNSAID,
        "no_object": pl.col("object") == NOTHING,
        "abstract_object": pl.col("object") == IDEA,
        "takes_a_clause": pl.col("takes_a_clause"),
        "past": pl.col("tense") == "past",
        "present": (pl.col("tense") == "present") & ~pl.col("hedged"),
        "hypothetical": pl.col("hedge") == "hypothetical",
        "planned": pl.col("hedge") == "planned",
        "sense_is_past": 2 * pl.col("past_share"),
        "sense_is_dated": 4 * pl.col("dated_share"),
        "dated": pl.col("time").is_not_null(),
        "placed": pl.col("place_id").is_not_null(),
        "in_the_lead": pl.col("sentence_no") < 2,
        "in_a_quotation": pl.col("sentence").str.contains('^["“]'),
        "counted_or_named_object": pl.col("definite_object"),
        "by_named_person": pl.col("by_named_person"),
        "by_unusual_person": pl.col("by_named_person") * -pl.col("person_share").log(),
        "parse_confidence": pl.col("parse_confidence"),
    },
    {
        "sense": pl.col("sense"),
        "trigger": crossed("verb", "object"),
        "form": crossed("verb", _FORM),
        "next_word": crossed("verb", "next_word"),
        "previous_word": crossed("verb", "previous_word"),
        "word_before_noun": pl.when(_NOUN & _VIOLENT).then("previous_word"),
        "object_head": crossed("verb", "object_head"),
        "subject_type": crossed(_CLASS, "subject_type"),
        "object_type": crossed(_CLASS, "object_type"),
        "subject_of_sense": crossed("sense", "subject_type"),
        "object_of_sense": crossed("sense", "object_type"),
    },
    texts={
        "sentence_of_violence": pl.when(_VIOLENT).then("sentence"),
        "sentence_of_force": pl.when(_FORCE).then("sentence"),
        "object_of_violence": pl.when(_VIOLENT).then("object_head"),
        "word_before_violence": pl.when(_VIOLENT & _NOUN).then("previous_word"),
    },
)
"""Whether the sentence tells of an event of its template's kind."""

ROLE = Model(
    "role",
    {
        "inherited": pl.col("inherited"),
        "resolved": pl.col("resolved"),
        "name": (pl.col("kind") == "name") & ~_SETTING,
        "on_a_map": (_SLOT == PLACE) & pl.col("geonames_id").is_not_null(),
        "actor": pl.col("family") == ACTOR,
        "abstract": pl.col("family") == IDEA,
        "counted": pl.col("quantity").is_not_null(),
        "headcount": IS_HEADCOUNT,
        "long_filler": pl.col("text").str.count_matches(" ").log1p(),
        "one_small_word": ~pl.col("text").str.contains(r"[ \p{Lu}\d]|s$"),
        "distance": _BETWEEN.str.len_chars().log1p() / 4,
        "distant_subject": (_SLOT == SUBJECT) * _BETWEEN.str.len_chars().log1p() / 4,
        "past_a_comma": _BETWEEN.str.count_matches("[,;:—–]") % 2 == 1,
        "past_a_quotation_mark": _BETWEEN.str.contains('["“”]'),
        "past_a_conjunction": _BETWEEN.str.contains(r"(?i)\b(?:and|but|or|that|as|when|after|while)\b"),
        "past_another_trigger": pl.col("past_a_trigger"),
        "place_past_another_trigger": pl.col("past_a_trigger") & (_SLOT == PLACE),
        "date_past_another_trigger": pl.col("past_a_trigger") & (_SLOT == DATE),
        "distant_place": (_SLOT == PLACE) * _BETWEEN.str.len_chars().clip(0, 120) / 40,
        "place_past_a_participle": (_SLOT == PLACE) & _BETWEEN.str.contains(r"(?:ing|ed) "),
        "place_after_a_site": (_SLOT == PLACE)
        * _SITES.cast(pl.Int8)
        * _BETWEEN.str.len_chars().clip(0, 120)
        / 40,
        "place_in_a_name": (_SLOT == PLACE)
        & pl.col("sentence").str.slice(pl.col("end") - pl.col("sentence_start"), 2).str.contains(r"^ \p{Lu}"),
        "long_date": (_SLOT == DATE) * pl.col("text").str.count_matches(" ").log1p(),
        "doubtful_name": 1 - pl.col("name_confidence"),
        "pronoun_of_violence": DOES_VIOLENCE & pl.col("resolved"),
        "violence_to_nobody": DOES_VIOLENCE & (pl.col("object") == NOTHING),
        "distant_violence": DOES_VIOLENCE * _BETWEEN.str.len_chars().log1p() / 4,
        "has_namesake": pl.col("has_namesake"),
        "doubtful_link": 5 * (1 - pl.col("link_confidence")),
        "subject_of_infinitive": (_SLOT == SUBJECT) & _BETWEEN.str.contains(r"(?i)\bto $"),
        "subject_of_gerund": (_SLOT == SUBJECT) & pl.col("gerund") & (_BETWEEN.str.len_chars() > 20),
        "subject_after_verb": (_SLOT == SUBJECT) & (pl.col("written_start") > pl.col("trigger_start")),
        "one_of_several": pl.col("rivals") > 1,
        "slot_share": pl.col("share").sqrt(),
        "listed": _LISTED,
        "parse_confidence": pl.col("parse_confidence"),
    },
    {
        "slot_of_trigger": crossed("verb", "object", "slot"),
        "rule": crossed(_KIND_OF_SLOT, "rule", "voice"),
        "slot": _SLOT,
        "type": crossed(_KIND_OF_SLOT, "type"),
        "slot_of_sense": crossed("sense", "slot", "family"),
        "type_in_sense": crossed("sense", "slot", "type"),
    },
)
"""Whether, if it does, the filler has its role."""

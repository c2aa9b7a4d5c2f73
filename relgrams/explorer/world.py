"""The views of entities, facts and relations."""

from relgrams.explorer.view import PREVIEW, View
from relgrams.query.browsing import evidence, lists, summaries
from relgrams.query.profiles import about
from relgrams.query.release import Release
from relgrams.query.threads import side_by_side


def entities_view(release: Release, type: str = "") -> View:
    return {"entities": lists.entity_listing(release, lists.equal(type=type))}


def entity_view(release: Release, id: str) -> View:
    """An entity's names, timeline and network, and its facts, incidents, quotations and articles."""
    entity = lists.one(release, "entity", id)
    entity_id = entity["entity_id"]
    facts, incidents, quotes = side_by_side(
        lambda: lists.fact_listing(release, about(entity_id)),
        lambda: lists.incident_listing(release, lists.involving(release, entity_id)),
        lambda: evidence.quote_listing(release, entity_id),
    )
    linked = summaries.linked_entities(release, entity_id, facts.rows)
    articles = lists.article_listing(release, entity_id)
    return entity | {
        "mentions": articles.rows["mentions"].sum(),
        "documents": articles.rows.height,
        "timeline": summaries.timeline(articles.rows["date"]),
        "publishers": lists.value_listing(articles.rows["publisher"]).rows.head(PREVIEW).to_dicts(),
        "highlights": summaries.highlights(facts.rows, incidents),
        "graph": summaries.entity_network(release, entity["name"], linked.rows),
        "linked": linked,
        "fact_count": facts.rows.height,
        "top_facts": facts,
        "implied": lists.implied_listing(release, about(entity_id)),
        "incidents": incidents,
        "quotes": quotes,
        "articles": articles,
    }


def facts_view(release: Release) -> View:
    return {"facts": lists.fact_listing(release)}


def fact_view(release: Release, id: str) -> View:
    """A fact with every sentence that reports or doubts it. An implied one has its rule and premises instead."""
    if implied := lists.row_with_id(release, "implied fact", id):
        premises = lists.fact_listing(release, lists.having("fact_id", implied["premises"]))
        rule = lists.one(release, "rule", str(implied["rule_id"]))
        return _named(release, implied) | {"rule": rule["statement"], "premises": premises}
    fact = lists.recounted(release, "fact", lists.one(release, "fact", id), "mentions", "reports")
    del fact["evidence"]
    view = _named(release, fact) | {
        "rule": None,
        "sentences": evidence.reporting_sentences(release, fact["fact_id"]),
    }
    ids = fact["relation_id"], fact["arg1_id"], fact["arg2_id"]
    if evidence.doubting_sentences(release.whole, *ids).rows.height:
        view["doubts"] = evidence.doubting_sentences(release, *ids)
    return view


def _named(release: Release, fact: View) -> View:
    return fact | {
        arg: lists.one(release, "entity", str(fact[f"{arg}_id"]))["name"] for arg in ("arg1", "arg2")
    }


def relations_view(release: Release) -> View:
    return {"relations": lists.relation_listing(release)}


def relation_view(release: Release, id: str) -> View:
    """A relation's facts, its wordings, and the rules that link it to others."""
    relation = lists.recounted(release, "relation", lists.one(release, "relation", id), "facts", "mentions")
    facts = lists.fact_listing(release, lists.having("relation_id", [relation["relation_id"]]))
    return relation | {
        "fact_count": facts.rows.height,
        "top_facts": facts,
        "wordings": lists.wording_listing(facts.rows),
        "rules": lists.rule_listing(release, relation["relation_id"]),
    }

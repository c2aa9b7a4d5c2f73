"""The views of templates and of their incidents."""

import polars as pl

from relgrams.explorer.view import View
from relgrams.query.browsing import evidence, lists, summaries
from relgrams.query.browsing.listing import Listing
from relgrams.query.profiles import the_entity
from relgrams.query.release import Release


def templates_view(release: Release) -> View:
    templates = lists.template_listing(release)
    why_none = None if templates.rows.height or release.narrowed else release.why_no_templates()
    return {"templates": templates, "why_none": why_none}


def template_view(release: Release, id: str, place: str = "", first: str = "", last: str = "") -> View:
    """A template's steps, its incidents with their chart and map, its roles, its events and its graph."""
    template_id = lists.one(release, "template", id)["template_id"]
    nested = lists.nested_template(release, template_id)
    template = nested.row(0, named=True)
    charted = _charted(release, lists.equal(template_id=template_id), place, first, last, by_role=True)
    return (
        template
        | charted
        | {
            "stages": summaries.verbs_in_order(template["steps"]),
            "role_columns": summaries.commonest_roles(template["slots"], charted["incidents"].rows),
            "graph": summaries.template_network(release, template["tuples"]),
            "events": evidence.event_listing(release, template_id),
            "steps": Listing(lists.inner_rows(nested, "steps"), {"probability": "probability"}),
            "slots": Listing(lists.inner_rows(nested, "slots"), {"label": "words"}),
            "tuples": Listing(lists.inner_rows(nested, "tuples"), {"tuple": "words"}),
        }
    )


def incidents_view(release: Release, place: str = "", first: str = "", last: str = "") -> View:
    return _charted(release, lists.EVERY, place, first, last)


def _charted(
    release: Release, chosen: pl.Expr, place: str, first: str, last: str, by_role: bool = False
) -> View:
    """The chosen incidents with their charts. `first` and `last` are days on which they happened."""
    there = the_entity(release.whole, place, "place") if place else None
    incidents = lists.incident_listing(
        release, chosen & lists.happened(release, there, first, last), by_role=by_role
    )
    return summaries.incident_charts(incidents.rows) | {
        "place": there.name if there else "",
        "incidents": incidents,
    }


def incident_view(release: Release, id: str) -> View:
    """An incident, with every sentence that reports it."""
    incident = lists.recounted(release, "incident", lists.one(release, "incident", id), "reports")
    return incident | {
        "template": lists.one(release, "template", incident["template_id"])["label"],
        "sentences": evidence.report_listing(release, incident["incident_id"]),
    }

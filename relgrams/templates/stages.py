"""The stages that learn the templates, find their events, and join those into incidents."""

from relgrams.templates.events import find_events, list_events
from relgrams.templates.fitting import fit_templates
from relgrams.templates.incidents import join_incidents
from relgrams.templates.linking import link_reports

STAGES = (fit_templates, find_events, link_reports, join_incidents, list_events)

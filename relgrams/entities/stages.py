"""The stages that give each document's names, places and dates their meaning."""

from relgrams.entities.fitting import fit_names
from relgrams.entities.listing import list_entities
from relgrams.entities.resolving import resolve

STAGES = (fit_names, resolve, list_entities)

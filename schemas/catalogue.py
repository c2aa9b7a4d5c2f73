"""Every table by name, in the order of the pipeline."""

from relgrams.schemas import (
    annotation,
    corpus,
    entities,
    extraction,
    grams,
    propositions,
    release,
    templates,
    world,
)
from relgrams.schemas.table import Table

TABLES: dict[str, Table] = {
    table.name: table
    for subject in (corpus, annotation, extraction, propositions, entities, grams, templates, world, release)
    for table in subject.TABLES
}

"""Every table by name, in the order of the pipeline."""

from relgrams.schemas import annotation, corpus, entities, extraction, grams, release, templates, world
from relgrams.schemas.table import Table

TABLES: dict[str, Table] = {
    table.name: table
    for subject in (corpus, annotation, extraction, entities, grams, templates, world, release)
    for table in subject.TABLES
}

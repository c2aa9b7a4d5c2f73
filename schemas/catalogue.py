"""Every table by name, in the order of the pipeline."""

from relgrams.schemas import annotation, corpus, extraction, grams, templates, world
from relgrams.schemas.table import Table

TABLES: dict[str, Table] = {
    table.name: table
    for subject in (corpus, annotation, extraction, grams, templates, world)
    for table in subject.TABLES
}

"""Questions about who and what is in the news."""

from pathlib import Path

import polars as pl

from relgrams.query.arguments import row_limit
from relgrams.release.tables import Tables


class WorldQueries(Tables):
    """The queries behind `relgrams ask`, `search`, `entity`, `same` and `export`."""

    def ask(self, question: str) -> pl.DataFrame:
        """Answer who, what, where, when, why, how, how many, yes or no, or "What did X say about Y?", best first.

        An answer that is a fact has its `fact_id`, and that fact's `probability`. Any other has the probability
        that its evidence gives this answer. `asserted` is false for a claim, which the articles only attribute
        to someone. With no rows, see `why_unanswered` and `search`.
        """
        from relgrams.query.asking import answers

        return answers.answers(self, answers.ask(self, question))

    def why_unanswered(self, question: str) -> str:
        """What to tell someone whose question got no rows: it was not understood, or no answer was extracted."""
        from relgrams.query.asking import answers

        return answers.reply(self, question).why_none or ""

    def search(self, words: str, *, top: int | None = 20) -> pl.DataFrame:
        """Sentences, best first, each with its article's `title`, `publisher`, `date` and `url`.

        A word finds its inflections and near synonyms, a name its entity's other names, and a place the places
        within it. A phrase in double quotes is found as it stands. `complete` is false for a sentence that lacks
        some of the words; those only make up the first twenty. `top=None` gives all.
        """
        from relgrams.query.search import search

        return search(self, words, row_limit(top))

    def entity(self, name: str) -> pl.DataFrame:
        """The profile of the entity with this name or id: its names, then its facts, incidents and quotes by date.

        `kind` says which a row is, and `id` is its `fact_id` or `incident_id`. A place has the incidents within it.
        """
        from relgrams.query.profiles import profile

        return profile(self, name)

    def same(self, first: str, second: str) -> pl.DataFrame:
        """The `probability` that two names stand for one entity; no rows if the corpus lacks either.

        `NAME@DOCUMENT` is a name as one document uses it, given by its `doc_id` or `source_id`. A bare name is
        one of its uses, picked at random.
        """
        from relgrams.query.names import same

        return same(self, first, second)

    def export(
        self, what: str, output: str | Path, *, format: str | None = None, min_probability: float = 0.5
    ) -> tuple[int, int]:
        """Write the `facts` or the `incidents` as a graph, and return how many nodes and edges it has.

        `format` is `graphml`, `turtle` or `neo4j`; by default `output`'s ending says. For Neo4j it is a
        folder, which gets `nodes.csv` and `relationships.csv`.
        """
        from relgrams.query.graphs import export

        graph = export(self, Path(output), what, format, min_probability)
        return graph.nodes.height, graph.edges.height

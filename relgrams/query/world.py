"""Questions about a release's world."""

import polars as pl

from relgrams.query import answers, identity
from relgrams.release.tables import Tables


class WorldQueries(Tables):
    """Questions about a release's world."""

    def ask(self, question: str) -> pl.DataFrame:
        """Answer "Who owns Fox?", "? is the president of France" or "Does Disney own ABC?", best first.

        `probability` is that of the corpus reporting the answer, averaged over the samples. `asserted` is false
        for a claim, which the articles only attribute to someone. No rows: the corpus does not say.
        """
        return answers.ask(self, question)

    def why_unanswered(self, question: str) -> str:
        """What to tell someone whose question got no rows: that the corpus does not say, or what to ask instead."""
        return answers.why_unanswered(self, question)

    def same(self, first: str, second: str) -> pl.DataFrame:
        """The `probability` that two names stand for one entity; no rows if the corpus lacks either.

        `NAME@DOCUMENT` is a name as one document uses it, given by its `doc_id` or `source_id`. A bare name is
        one of its uses, picked at random.
        """
        return identity.same(self, first, second)

"""A release's templates, and the events that fill them."""

import polars as pl

from relgrams.release.tables import Tables


class TemplateQueries(Tables):
    """The queries behind `relgrams templates` and `relgrams events`."""

    def templates(self, pattern: str | None = None, *, top: int | None = None) -> pl.DataFrame:
        """Templates, best first."""
        return self.table("templates").sort("rank").slice(0, top).collect()

    def why_no_templates(self) -> str:
        """Why the release has no templates, as a sentence or two."""
        articles = (
            self.table("documents").filter(pl.col("duplicate_of").is_null()).select(pl.len()).collect().item()
        )
        return (
            f"No templates: a template needs tuples that meet in several independent stories, and {articles:,} "
            "articles gave none. Expect good ones from about 2,000 articles."
        )

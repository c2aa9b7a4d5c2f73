"""What a file says of an article besides its text. To add a field, declare it here and fill it in a reader."""

import polars as pl

from relgrams.schemas.table import Column

DATE = Column("date", pl.Date, "The day of publication, if known.", nullable=True)
TITLE = Column("title", pl.String, "The headline, if any.", nullable=True, wording=True)
URL = Column("url", pl.String, "The article's address, if given.", nullable=True)

FIELDS = (
    DATE,
    TITLE,
    URL,
    Column("publisher", pl.String, "Who published it, as the file says; else its URL's host.", nullable=True),
    Column("byline", pl.String, "Who wrote it, if given.", nullable=True),
    Column("section", pl.String, "The part of the publication that it stood in, if given.", nullable=True),
)
"""Each is a column of `records`, `articles` and `documents`."""

OTHER_COLUMNS = Column(
    "other_columns", pl.String, "The file's other columns, as a JSON object.", nullable=True, wording=True
)
"""Each of its keys becomes a column of `documents`."""

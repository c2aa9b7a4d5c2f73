"""Settings of how files are read."""

from typing import Literal

from pydantic import Field, field_validator

from relgrams.section import Section

Format = Literal[
    "json", "csv", "excel", "parquet", "arrow", "text", "docx", "rtf", "pdf", "html",
    "feed", "wordpress", "warc", "nitf", "newsml", "rcv1", "factiva-xml", "sgml",
]  # fmt: skip
DateOrder = Literal["day-first", "month-first"]


class ReadSettings(Section):
    """How files are read. Name a column only if it has no usual name, such as text, date, id or title."""

    text_column: str | None = None
    """The column of the articles' text."""

    date_column: str | None = None
    """The column of the day of publication."""

    id_column: str | None = None
    """The column of the archive's own ids."""

    title_column: str | None = None
    """The column of headlines."""

    url_column: str | None = None
    """The column of URLs."""

    updated_column: str | None = None
    """The column of the time of the last change."""

    publisher_column: str | None = None
    """The column of publishers."""

    byline_column: str | None = None
    """The column of authors."""

    section_column: str | None = None
    """The column of sections."""

    date_order: DateOrder | None = None
    """`day-first` or `month-first`, for 01/02/2024. By default the file's other dates decide."""

    format: Format | None = None
    """The format of every file. By default, each file's name and first bytes decide."""

    encoding: str | None = None
    """The encoding of tables and plain text. By default, UTF-8, -16, -32 or Windows-1252 is detected."""

    max_characters: int = Field(default=1_000_000, ge=1, le=10_000_000)
    """A longer document is set aside."""

    max_expansion: int = Field(default=250, ge=1)
    """Past 64 MiB, a compressed file may unpack to this many times its size. News unpacks to 3 to 10."""

    max_reject_share: float = Field(default=0.5, ge=0, le=1)
    """A file with a larger share of rejects fails the run, unless they are under five. 1 allows any."""

    @field_validator("encoding")
    @classmethod
    def _is_a_text_encoding(cls, name: str | None) -> str | None:
        try:
            "a".encode(name or "utf-8")
        except LookupError:
            raise ValueError(f"{name!r} is not the name of an encoding, as cp1252 and utf-16 are") from None
        return name

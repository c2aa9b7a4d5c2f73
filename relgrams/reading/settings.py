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
    """How files are read."""

    text_column: str | None = None
    """The column that holds the article, if it has no usual name such as text, body or content."""

    date_column: str | None = None
    """The column that holds the day of publication, if it has no usual name such as date or published."""

    id_column: str | None = None
    """The column that holds the archive's own id, if it has no usual name such as id or guid."""

    title_column: str | None = None
    """The column that holds the headline, if it has no usual name such as title or headline."""

    url_column: str | None = None
    """The column that holds the article's address, if it has no usual name such as url or link."""

    updated_column: str | None = None
    """The column that holds the time of the last change, if it has no usual name such as updated."""

    publisher_column: str | None = None
    """The column that names who published it, if it has no usual name such as publisher or source."""

    byline_column: str | None = None
    """The column that names who wrote it, if it has no usual name such as byline or author."""

    section_column: str | None = None
    """The column that holds its section, if it has no usual name such as section or category."""

    date_order: DateOrder | None = None
    """How to read 01/02/2024. Unset, the file's other dates decide, and if they cannot, reading stops."""

    format: Format | None = None
    """The format of every file. Unset, each file's name and first bytes decide."""

    encoding: str | None = None
    """The encoding of tables and plain text. Unset, it is detected among UTF-8, -16, -32 and Windows-1252."""

    max_characters: int = Field(default=1_000_000, ge=1, le=10_000_000)
    """A longer document is set aside."""

    max_expansion: int = Field(default=250, ge=1)
    """Past 64 MiB, a compressed file may unpack to this many times its size. News unpacks to 3 to 10."""

    max_reject_share: float = Field(default=0.5, ge=0, le=1)
    """A file with a larger share of rejects fails the run, unless they are only a few. 1 never does."""

    @field_validator("encoding")
    @classmethod
    def _is_a_text_encoding(cls, name: str | None) -> str | None:
        try:
            "a".encode(name or "utf-8")
        except LookupError:
            raise ValueError(f"{name!r} is not the name of an encoding, as cp1252 and utf-16 are") from None
        return name

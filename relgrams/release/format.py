"""The names and version of the stored format."""

from relgrams.errors import RelgramsError

FORMAT_VERSION = 2
"""The version of the store's layout and of a release's files."""

MANIFEST = "datapackage.json"
POINTER = "latest.json"
VIEWS_FILE = "views.sql"
"""The manifest does not list it, because each place that serves a release writes its own addresses into it."""
DEFAULT_DATA = "relgrams-data"
VERSION_PATTERN = r"\d{8}T\d{6}Z-[0-9a-f]{8}"
"""A release's name: when it was made, then the start of its fingerprint."""


def refuse_newer(format_version: int, what: str) -> None:
    if format_version > FORMAT_VERSION:
        raise RelgramsError(
            f"{what} has format version {format_version}, from a newer relgrams. "
            f"This one reads up to version {FORMAT_VERSION}: upgrade it."
        )

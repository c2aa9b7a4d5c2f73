"""What a run is asked to read: the paths that it was given, or the sources in the settings."""

from contextlib import suppress
from dataclasses import dataclass

from relgrams.addresses import without_secrets
from relgrams.errors import RelgramsError
from relgrams.reading.files import File
from relgrams.reading.finding import find_files
from relgrams.reading.settings import ReadSettings
from relgrams.settings import Settings


@dataclass(frozen=True)
class Given:
    """A file, with how to read it and what to call its documents."""

    file: File
    source_name: str
    path: str
    configured: bool
    stable_ids: bool
    settings: ReadSettings


def given_path(path: str, settings: Settings, *, stable_ids: bool = False) -> list[Given]:
    """The files at `path`. A folder is a source, and files named singly or by a glob share one with no name.

    A file that belongs to a configured source is read as that source's, so that it never enters twice.
    """
    files = find_files(path)
    if not files:
        raise RelgramsError(f"There are no files in {without_secrets(path)}.")
    configured: dict[str, Given] = {}
    for name, source in settings.sources.items():
        if "://" in path or "://" not in source.path.get_secret_value():
            with suppress(RelgramsError):
                configured |= {given.file.location: given for given in given_source(name, settings)}

    def on_its_own(file: File) -> Given:
        source_name = file.name.partition("/")[0] if file.folder else ""
        return Given(file, source_name, file.name, False, stable_ids, settings.reading)

    return [configured.get(file.location) or on_its_own(file) for file in files]


def given_source(name: str, settings: Settings) -> list[Given]:
    """The files of the configured source `name`."""
    source = settings.sources[name]
    chosen = source.over(settings.reading)
    return [
        Given(file, name, f"{name}/{file.path_in_source}", True, source.stable_ids, chosen)
        for file in find_files(source.path.get_secret_value())
    ]

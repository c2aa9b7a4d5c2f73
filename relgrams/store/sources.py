"""What a run is asked to read: the paths that it was given, or the sources in the settings."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from relgrams.errors import RelgramsError
from relgrams.reading.files import File, find_files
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
    reading: ReadSettings


def given_path(path: str, settings: Settings, *, stable_ids: bool = False) -> list[Given]:
    """The files at `path`. A folder is a source, files named singly share one, and a configured source keeps its own."""
    files = find_files(path)
    if not files:
        raise RelgramsError(f"There are no files in {Path(path.partition('?')[0]).name or path}.")
    homes = {
        name: Path(source.path.get_secret_value()).resolve() for name, source in settings.sources.items()
    }
    given = []
    for file in files:
        location = PurePosixPath(file.location)
        if owners := [name for name, home in homes.items() if location.is_relative_to(home)]:
            home = homes[owners[0]]
            given.append(_configured(file, owners[0], settings, None if location == home else str(home)))
        else:
            name = PurePosixPath(file.folder or "").name
            given.append(
                Given(file, name, _path(file, name, file.folder), False, stable_ids, settings.reading)
            )
    return given


def given_source(name: str, settings: Settings) -> list[Given]:
    """The files of the configured source `name`."""
    files = find_files(settings.sources[name].path.get_secret_value())
    return [_configured(file, name, settings, file.folder) for file in files]


def _configured(file: File, name: str, settings: Settings, folder: str | None) -> Given:
    source = settings.sources[name]
    return Given(
        file, name, _path(file, name, folder), True, source.stable_ids, source.over(settings.reading)
    )


def _path(file: File, source_name: str, folder: str | None) -> str:
    location = PurePosixPath(file.location)
    within = location.relative_to(folder) if folder and location.is_relative_to(folder) else location.name
    return str(PurePosixPath(source_name, within))

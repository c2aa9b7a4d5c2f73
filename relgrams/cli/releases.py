"""The commands that look after releases."""

from typing import Annotated

import typer

from relgrams.cli.options import DEFAULT_DATA, Config, Data, Json, settings_from
from relgrams.cli.output import print_rows
from relgrams.console import many, note
from relgrams.errors import RelgramsError

app = typer.Typer()


def _version(meaning: str) -> typer.models.ArgumentInfo:
    return typer.Argument(metavar="[VERSION]", help=meaning, show_default=False)


@app.command()
def releases(data: Data = DEFAULT_DATA, as_json: Json = False) -> None:
    """List the releases, newest first."""
    from relgrams.store.layout import Store
    from relgrams.store.releases import listing

    print_rows(listing(Store(data).require()), as_json)


@app.command()
def diff(
    old: Annotated[str | None, typer.Argument(help="By default, the release before NEW.")] = None,
    new: Annotated[
        str | None, typer.Argument(help="By default, the last run's, be it held or rolled back.")
    ] = None,
    data: Data = DEFAULT_DATA,
    as_json: Json = False,
) -> None:
    """Count the rows added, removed and changed between two releases."""
    import relgrams
    from relgrams.release.changes import compare
    from relgrams.store.layout import Store
    from relgrams.store.releases import newest

    last = None if new or "://" in data else newest(Store(data))
    after = relgrams.open(data, last.name if last else new)
    old = old or after.manifest["relgrams"]["previous"]
    if not old:
        note(f"{after.version} is the first release, so there is nothing to compare it with.")
        return
    note(f"From {old} to {after.version}. The table id_changes matches templates, relations and entities.")
    print_rows(compare(relgrams.open(data, old), after), as_json)


@app.command()
def verify(
    version: Annotated[str | None, _version("By default, every release.")] = None,
    data: Data = DEFAULT_DATA,
    as_json: Json = False,
) -> None:
    """Check every file of the releases against its checksum. Exits with 1 if any is damaged."""
    from contextlib import suppress
    from pathlib import Path

    import polars as pl

    from relgrams.release.locate import locate
    from relgrams.store.layout import Store
    from relgrams.store.releases import every_release, faults

    store = Store(data)
    folders = every_release(store.require()) if store.marker.exists() and not version else []
    folders = folders or [Path(locate(data, version)[0])]
    found = [(folder.name, path, fault) for folder in folders for path, fault in faults(folder).items()]
    if found:
        with suppress(OSError):
            store.checksums.unlink()  # so that the next run hashes every file, and mends this one
        print_rows(pl.DataFrame(found, schema=["version", "path", "fault"], orient="row"), as_json)
        raise RelgramsError(
            f"Damaged: {', '.join(path for _, path, _ in found[:5])}. `relgrams run` mends the latest release."
        )
    note(f"{len(folders)} release{'s are' if folders[1:] else ' is'} whole.")


@app.command()
def rollback(
    version: Annotated[str | None, _version("By default, the one before the latest.")] = None,
    data: Data = DEFAULT_DATA,
    config: Config = None,
) -> None:
    """Make an earlier release the latest. Runs then hold their releases back until `accept`."""
    from relgrams.store import publishing
    from relgrams.store.layout import Store

    store = Store(data)
    with store.lock():
        chosen = publishing.roll_back(store, version, settings_from(config, None).publish)
    note(f"The latest release is now {chosen.name}. It stays so until `relgrams accept`.")


@app.command()
def accept(
    version: Annotated[str | None, _version("By default, the last run's, held or not.")] = None,
    data: Data = DEFAULT_DATA,
    config: Config = None,
) -> None:
    """Publish a release that was held back, or end a rollback."""
    from relgrams.store import publishing
    from relgrams.store.layout import Store

    store = Store(data)
    with store.lock():
        chosen = publishing.accept(store, version, settings_from(config, None).publish)
    note(f"The latest release is now {chosen.name}.")


@app.command()
def clean(
    keep: Annotated[
        int | None, typer.Option(metavar="N", help="How many of the newest releases to keep.")
    ] = None,
    data: Data = DEFAULT_DATA,
    config: Config = None,
) -> None:
    """Delete old releases, and artifacts that no run can use again. The latest release always stays."""
    from relgrams.store import upkeep
    from relgrams.store.layout import Store

    store = Store(data)
    with store.lock():
        gone = upkeep.clean(store, settings_from(config, None, {"publish.keep": keep}).publish)
    old = sum(folder.parent == store.releases for folder in gone)
    note(f"Deleted {many(old, 'release')} and {many(len(gone) - old, 'artifact')}.")

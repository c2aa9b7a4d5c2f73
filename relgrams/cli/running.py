"""The commands that run the pipeline."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from relgrams.cli.options import DEFAULT_DATA, Config, Data, Set, settings_from
from relgrams.cli.reading import Reading, reads_files
from relgrams.console import note

if TYPE_CHECKING:
    from relgrams.store.layout import Store
    from relgrams.store.publishing import Outcome

app = typer.Typer()

DEMO_DATA = "relgrams-demo"

Entities = Annotated[
    str | None,
    typer.Option(
        metavar="MODEL", help="The entity tagger: a Flair or Hugging Face model, or `spacy` for speed."
    ),
]


@app.command()
def demo(
    data: Annotated[str, typer.Option(metavar="DIR", help="The demo's own store.")] = DEMO_DATA,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Take only the first N articles.")
    ] = None,
    entities: Entities = None,
    assignments: Set = None,
) -> None:
    """Run the pipeline on 3,824 real articles, in a store of their own."""
    from relgrams.demo import demo_corpus
    from relgrams.flows.starting import execute
    from relgrams.reading.settings import ReadSettings
    from relgrams.store.settings import PublishSettings
    from relgrams.tasks.job import Job

    # The settings that describe the user's own files, and where their releases go, are not the demo's.
    own = {"sources": {}, "reading": ReadSettings(), "publish": PublishSettings()}
    settings = settings_from(None, assignments, {"models.entities": entities}).model_copy(update=own)
    job = Job(data, settings, [str(demo_corpus(limit))], stable_ids=True, demo=True)
    _summarize(execute(job), data)


@app.command()
@reads_files
def run(
    reading: Reading,
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PATH...", help="Files, folders, globs or URLs. With none, the configured sources."
        ),
    ] = None,
    data: Data = DEFAULT_DATA,
    entities: Entities = None,
    stable_ids: Annotated[
        bool, typer.Option("--stable-ids", help="An id means the same article in every file of a source.")
    ] = False,
    config: Config = None,
    assignments: Set = None,
) -> None:
    """Add documents to the store, bring every stage up to date, and publish."""
    from relgrams.flows.starting import execute, notifying_at_start
    from relgrams.tasks.job import Job

    with notifying_at_start(data, config):
        settings = settings_from(config, assignments, reading | {"models.entities": entities})
        job = Job(data, settings, paths or None, stable_ids=stable_ids)
    _summarize(execute(job), data)


@app.command()
def forget(
    ids: Annotated[
        list[str],
        typer.Argument(
            metavar="ID...",
            help="A document's doc_id or source_id; or a file, as `documents.source` names it.",
        ),
    ],
    purge: Annotated[
        bool,
        typer.Option("--purge", help="Also erase them from the store. This deletes every earlier release."),
    ] = False,
    data: Data = DEFAULT_DATA,
    config: Config = None,
    assignments: Set = None,
) -> None:
    """Withdraw documents, and publish a release without them. No later run brings them back."""
    from relgrams.corpus.withdrawals import withdraw
    from relgrams.flows.starting import execute
    from relgrams.store.layout import Store
    from relgrams.store.releases import latest
    from relgrams.tasks.job import Job
    from relgrams.tasks.validated import open_batches

    store = Store(data).require()
    settings = settings_from(config, assignments, recorded=_recorded_settings(store))
    job = Job(data, settings, [], demo=store.is_demo)
    with store.lock():
        batches = open_batches(store)
        count = withdraw(batches, ids, purge=purge)
        batches.ledger.save(store)
    outcome = execute(job)
    done = "Erased" if purge else "Withdrew"
    published = (latest(store) or outcome.release).name
    note(f"{done} {count} document{'s' * (count != 1)}. The release without them is {published}.")
    if outcome.status == "rolled back":
        note(f"The store is still rolled back, and {outcome.release.name} waits for `relgrams accept`.")


def _recorded_settings(store: "Store") -> dict[str, Any]:
    """Options given to the last run are not given to `forget`, and other models would parse everything again."""
    from relgrams.store.releases import latest, manifest_of

    if not (release := latest(store)):
        return {}
    about = manifest_of(release)["relgrams"]
    # Format 1 records the defaults of models that have been replaced.
    replaced = ("templates", "world") if about["format_version"] == 1 else ()
    return {section: values for section, values in about["settings"].items() if section not in replaced}


def _summarize(outcome: "Outcome", data: str) -> None:
    """The summary's imports come after the run, so that they do not delay its first worker."""
    from relgrams.cli.summary import print_summary

    print_summary(outcome, data)

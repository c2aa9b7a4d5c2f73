"""What a run prints when it ends."""

import os
import shlex
from typing import TYPE_CHECKING

import polars as pl

import relgrams
from relgrams.cli.options import DEFAULT_DATA
from relgrams.cli.output import printable

if TYPE_CHECKING:
    from relgrams.release.reader import Release
    from relgrams.tasks.job import Job
    from relgrams.tasks.publish import Outcome


def print_summary(job: "Job", outcome: "Outcome", data: str) -> None:
    release = relgrams.open(outcome.release)
    endings = {
        "published": f"Published {release.version}",
        "unchanged": f"Nothing is new, so the latest release is still {release.version}",
        "rolled back": f"The store is rolled back, so {release.version} waits for `relgrams accept`",
    }
    sections = [] if outcome.status == "unchanged" else [_corpus(job, release)]
    print(printable("\n\n".join(["", *sections, endings[outcome.status]])))


def _corpus(job, release):
    return ""

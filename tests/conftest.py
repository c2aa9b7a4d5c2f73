"""What the tests of the whole pipeline share: one Prefect server, and one store built from made-up news."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from unittest import mock

import pytest

import relgrams.gc_tuning
import relgrams.tasks  # noqa: F401  (turns Prefect's telemetry off)
from tests import newsroom
from tests.running import run


def pytest_configure():
    """Nothing of the developer's own settings or Prefect profile may reach a test."""
    for name in list(os.environ):
        if name.startswith(("RELGRAMS_", "PREFECT_API", "PREFECT_PROFILE", "AWS_")) and name not in (
            "RELGRAMS_CACHE",
            "AWS_CA_BUNDLE",
        ):
            del os.environ[name]
    os.environ |= {"PREFECT_PROFILES_PATH": os.devnull, "AWS_EC2_METADATA_DISABLED": "true"}


@pytest.fixture(scope="session")
def prefect(tmp_path_factory):
    """A real Prefect server. Yields the variables that point another process at it."""
    from prefect.settings import get_current_settings

    from relgrams.flows.server import prefect_server
    from relgrams.store.layout import Store

    with ExitStack() as stack:
        stack.enter_context(prefect_server(Store(tmp_path_factory.mktemp("prefect")).create()))
        api = get_current_settings().api
        yield {"PREFECT_API_URL": api.url, "PREFECT_API_AUTH_STRING": api.auth_string.get_secret_value()}


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    """A folder of 160 articles, with a reprint and an empty record. Tests leave it as it is."""
    rows = newsroom.articles(160)
    folder = tmp_path_factory.mktemp("archive") / "wire"
    newsroom.save(folder / "january.jsonl", rows[:62])
    newsroom.save(
        folder / "later.jsonl",
        [*rows[62:], rows[0] | {"id": "reprint", "date": "2024-06-01"}, {"id": "blank", "text": " "}],
    )
    return folder


@pytest.fixture(scope="session")
def built(prefect, archive, tmp_path_factory):
    """The store of `archive`. Tests only read it."""
    folder = tmp_path_factory.mktemp("built") / "data"
    run(folder, archive)
    return folder


@pytest.fixture
def data(built, tmp_path):
    """A copy of `built` that a test may change."""
    return shutil.copytree(built, tmp_path / "data")


@pytest.fixture
def cli(capfd, monkeypatch, tmp_path):
    """Runs a command line in this process, from an empty folder."""
    import logging

    from relgrams.cli.main import main

    def call(*arguments):
        capfd.readouterr()
        log = logging.getLogger("relgrams")
        with monkeypatch.context() as patch, mock.patch.dict(os.environ), pytest.raises(SystemExit) as ending:
            patch.setattr(log, "handlers", [])
            patch.setattr(log, "propagate", True)
            patch.setattr(sys, "argv", ["relgrams", *map(str, arguments)])
            main()
        return subprocess.CompletedProcess(arguments, ending.value.code or 0, *capfd.readouterr())

    monkeypatch.chdir(tmp_path)
    return call

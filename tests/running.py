"""Running the real pipeline from a test, with settings that make it quick."""

import json
import socket
import time
from contextlib import contextmanager
from pathlib import Path

import relgrams
from relgrams.settings import load_settings

QUICK = {
    "models.entities": "spacy",
    "world.sweeps": 16,
    "world.chains": 2,
    "resources.cluster": "none",
}
QUICK_TOML = "".join(f"{key} = {json.dumps(value)}\n" for key, value in QUICK.items())
QUICK_OPTIONS = [f"--set={key}={value}" for key, value in QUICK.items()]


def job_for(data, *paths, settings=None, **request):
    """With no paths, the job reads the sources in `settings`."""
    from relgrams.tasks.job import Job

    return Job(
        data, load_settings(None, QUICK | (settings or {})), [str(path) for path in paths] or None, **request
    )


def run(data, *paths, **request):
    """Returns the outcome, and the tally of what was built."""
    from relgrams.flows.pipeline import pipeline

    job = job_for(data, *paths, **request)
    return pipeline(job), job.tally


def contents(data, version=None):
    """The checksum of each file of a release, but for the tables that look back at another release."""
    resources = relgrams.open(data, version).manifest["resources"]
    return {
        entry["path"]: entry["hash"]
        for entry in resources
        if entry.get("table") not in (None, "id_changes", "changes")
    }


def table(data, name):
    return relgrams.open(data).table(name).collect()


def pointer(data):
    return json.loads((Path(data) / "releases/latest.json").read_text())["version"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, seconds=120):
    """The first true result of `condition`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return result


@contextmanager
def served(data, **serve):
    """The address of the downloads and the explorer."""
    from relgrams.serving.app import serving
    from relgrams.store.layout import Store

    settings = load_settings(None, {"serve": {"port": free_port(), **serve}})
    with serving(Store(data), settings):
        yield settings.serve.downloads

"""A run on new files starts a worker before Prefect, and annotates on that very worker."""

import pytest

from relgrams.flows.starting import execute
from relgrams.tasks import workers
from tests import newsroom
from tests.running import job_for, table


@pytest.mark.slow
def test_one_worker_is_started_for_a_new_file_and_none_for_a_known_one(data, tmp_path, capfd, monkeypatch):
    clusters, options = [], workers.local_cluster
    monkeypatch.setattr(workers, "local_cluster", lambda size: clusters.append(size) or options(size))
    file, before = tmp_path / "new.jsonl", table(data, "documents").height
    newsroom.save(
        file, [{"id": "new", "date": "2024-06-02", "text": "Anna Berg opened a bridge in Oslo on Monday."}]
    )

    for loads in (True, False):
        execute(job_for(data, file, settings={"resources.cluster": "local"}))
        assert ("Loading the models" in capfd.readouterr().err) == loads
        assert len(clusters) == 1
        assert table(data, "documents").height == before + 1

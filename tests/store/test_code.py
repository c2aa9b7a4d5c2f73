"""A stage's fingerprint follows its logic, and nothing else in its files."""

import pytest

from relgrams.store.code import code_hash

FILES = {
    "count/stage.py": '"""Counts."""\n\ndef count():\n    from relgrams.count import window\n    return window.SIZE\n',
    "count/window.py": "from relgrams.shared import LIMIT\nSIZE = 10\n",
    "count/window.txt": "say\n",
    "count/queries.py": "ROWS = 20\n",
    "shared.py": "LIMIT = 3\n",
}


def hash_of(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return code_hash("relgrams.count.stage", folder)


@pytest.mark.parametrize(
    ("change", "rebuilds"),
    [
        ({"shared.py": "LIMIT = 4\n"}, True),
        ({"count/window.txt": "tell\n"}, True),
        ({"count/queries.py": "ROWS = 30\n"}, False),
        ({"shared.py": '"""Limits."""\n\n# Three is enough.\nLIMIT = (3)\n'}, False),
    ],
)
def test_only_a_change_that_can_reach_the_stage_changes_its_hash(tmp_path, change, rebuilds):
    assert (hash_of(tmp_path / "a", FILES) != hash_of(tmp_path / "b", FILES | change)) == rebuilds

"""What the files in `infra/` and the manual's commands assume of the programs that read them."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_takes_the_unit_and_lets_it_outlive_a_killed_worker(tmp_path):
    text = (ROOT / "infra/relgrams.service").read_text()
    unit = tmp_path / "relgrams.service"
    unit.write_text(text.replace("/opt/relgrams/bin/relgrams", sys.executable))
    verdict = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (verdict.returncode, unit.name in verdict.stderr) == (0, False), verdict.stderr
    assert "\nOOMPolicy=continue\n" in text.partition("[Service]")[2].partition("[Install]")[0]


def test_the_image_installs_its_libraries_after_a_compiler_and_ships_without_one():
    _, build, final = (ROOT / "infra/Dockerfile").read_text().split("\nFROM ")
    assert build.index("g++") < build.index("pip install")
    assert "g++" not in final and "pip install" not in final


def test_the_manuals_dask_worker_has_one_thread_and_no_memory_limit():
    from distributed.cli.dask_worker import main
    from distributed.worker_memory import parse_memory_limit

    (arguments,) = re.findall(r"dask worker (tcp.*)", (ROOT / "docs/operating.md").read_text())
    options = main.make_context("worker", shlex.split(arguments)).params
    assert options["nthreads"] == 1
    assert parse_memory_limit(options["memory_limit"], 1, logger=None) is None

"""`relgrams serve` as a process: its schedule, its form in Chromium, its guards, and a restart."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx
import psutil
import pytest

import relgrams
from tests.running import QUICK_TOML, contents, eventually, free_port


class Served:
    def __init__(self, folder, archive):
        self.data, self.folder = folder / "data", folder
        self.ui, self.web = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
        (folder / "relgrams.toml").write_text(
            f'{QUICK_TOML}[sources.wire]\npath = "{archive}"\n[serve]\ncron = "30 4 29 2 *"\ntimezone = "Asia/Tokyo"\n'
            f"prefect_port = {self.ui.rpartition(':')[2]}\nport = {self.web.rpartition(':')[2]}\n"
        )

    @contextmanager
    def running(self):
        log = self.folder / "log"
        command = [sys.executable, "-m", "relgrams", "serve", "--data", self.data]
        with log.open("w") as errors:
            environment = os.environ | {"PREFECT_HOME": str(self.folder / "home")}
            process = subprocess.Popen(
                command, cwd=self.folder, stderr=errors, env=environment, start_new_session=True
            )
        try:
            eventually(lambda: "Ready" in log.read_text() or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            yield process
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def api(self, path, **body):
        return httpx.post(f"{self.ui}/api/{path}", json=body, timeout=60).raise_for_status().json()

    def deployment(self, name):
        return next(found for found in self.api("deployments/filter") if found["name"] == name)

    def runs(self, *states):
        return self.api("flow_runs/filter", flow_runs={"state": {"type": {"any_": states}}})

    def finished(self, count):
        runs = eventually(lambda: (ended := self.runs("COMPLETED", "FAILED"))[count - 1 :] and ended, 300)
        assert {run["state_type"] for run in runs} == {"COMPLETED"}, runs
        return max(runs, key=lambda run: run["end_time"])


def backfill_from_the_form(served):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(60_000)
        # The pickers open on the month that the browser takes for this one.
        page.clock.set_system_time("2024-01-25T12:00:00")
        page.route(lambda url: not url.startswith(served.ui), lambda route: route.abort())
        page.goto(f"{served.ui}/deployments")
        page.get_by_role("link", name="backfill", exact=True).click()
        page.get_by_role("button", name="Run", exact=True).click()
        page.get_by_role("menuitem", name="Custom run").click()
        for field, day in [("start", "January 10th, 2024"), ("end", "January 20th, 2024")]:
            page.get_by_role("button", name=field, exact=True).click()
            page.get_by_role("dialog").get_by_role("button", name=day).click()
            page.keyboard.press("Escape")
            page.get_by_role("dialog").wait_for(state="detached")
        page.get_by_role("button", name="Select redo").click()
        page.get_by_role("option", name="count", exact=True).click()
        page.keyboard.press("Escape")
        with page.expect_response(lambda reply: reply.url.endswith("create_flow_run")) as created:
            page.get_by_role("button", name="Submit").click()
        assert created.value.ok


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_a_backfill_from_the_form_then_an_interrupted_daily_run_end_as_one_clean_run(
    built, archive, tmp_path
):
    served = Served(tmp_path, archive)
    with served.running() as process:
        listening = {
            link.laddr.ip for link in psutil.Process(process.pid).net_connections() if link.status == "LISTEN"
        }
        assert listening == {"127.0.0.1"}
        daily = served.deployment("daily")
        schedule = daily["schedules"][0]["schedule"]
        assert (schedule["cron"], schedule["timezone"], daily["parameters"]) == (
            "30 4 29 2 *",
            "Asia/Tokyo",
            {},
        )
        start = f"{served.ui}/api/deployments/{daily['id']}/create_flow_run"
        for foreign in ({"Origin": "https://example.org"}, {"Origin": served.web}, {"Host": "example.org"}):
            assert httpx.post(start, json={}, headers=foreign).status_code == 403

        backfill_from_the_form(served)
        run = served.finished(1)
        assert run["parameters"] == {"start": "2024-01-10", "end": "2024-01-20", "redo": ["count"]}
        assert relgrams.open(served.web).table("documents").collect().height == 22
        of_run = {"flow_run_id": {"any_": [run["id"]]}}
        artifacts = {
            found["key"] or found["type"]: found for found in served.api("artifacts/filter", artifacts=of_run)
        }
        assert artifacts.keys() >= {"stages", "validation", "release", "progress"}
        assert f"{served.web}/releases/{relgrams.open(served.data).version}/" in artifacts["release"]["data"]
        assert {task["name"] for task in served.api("task_runs/filter")} >= {"normalize", "count", "infer"}

        httpx.post(start, json={}).raise_for_status()
        eventually(lambda: served.runs("RUNNING"))

    with served.running() as process:
        run = served.finished(2)
        assert run["name"].startswith("daily 20")
        assert contents(served.data) == contents(built)
        process.terminate()
        assert process.wait(60) == 0
        with pytest.raises(ProcessLookupError):
            os.killpg(process.pid, 0)

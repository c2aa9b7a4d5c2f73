"""`relgrams serve` as a process: its schedule, its form in Chromium, its guards, and runs that end badly.

The tests share one server. Its one source is on the web, so that a test can hold a run in its first task.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx
import psutil
import pytest
from prefect.settings import temporary_settings

import relgrams
from tests import newsroom
from tests.flows.listening import answering, webhook
from tests.running import QUICK_TOML, eventually, free_port

pytestmark = pytest.mark.slow

PATIENCE = 600
ARTICLES = "".join(json.dumps(row) + "\n" for row in [*newsroom.articles(6), {"id": "blank", "text": " "}])


class Served:
    def __init__(self, folder):
        self.data, self.folder, self.log = folder / "data", folder, folder / "log"
        self.ui, self.web = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
        self.asked, self.open = threading.Event(), threading.Event()
        self.open.set()

    def source(self, *_):
        self.asked.set()
        self.open.wait()
        return 200, ARTICLES.encode()

    def configure(self, source):
        (self.folder / "relgrams.toml").write_text(
            f'{QUICK_TOML}[sources.wire]\npath = "{source}/wire.jsonl"\n[publish]\nnotify = "custom-webhook/desk"\n'
            '[serve]\ncron = "30 4 29 2 *"\ntimezone = "Asia/Tokyo"\n'
            f"prefect_port = {self.ui.rpartition(':')[2]}\nport = {self.web.rpartition(':')[2]}\n"
        )

    def start(self):
        command = [sys.executable, "-m", "relgrams", "serve", "--data", self.data]
        environment = os.environ | {"PREFECT_HOME": str(self.folder / "home")}
        with self.log.open("w") as errors:
            self.process = subprocess.Popen(
                command, cwd=self.folder, stderr=errors, env=environment, start_new_session=True
            )
        eventually(lambda: "Ready" in self.log.read_text() or self.process.poll() is not None, PATIENCE)
        assert self.process.poll() is None, self.log.read_text()

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def api(self, path, **body):
        return httpx.post(f"{self.ui}/api/{path}", json=body, timeout=60).raise_for_status().json()

    def daily(self):
        return next(found for found in self.api("deployments/filter") if found["name"] == "daily")

    def submit(self):
        return self.api(f"deployments/{self.daily()['id']}/create_flow_run")["id"]

    def runs(self, *states):
        return self.api("flow_runs/filter", flow_runs={"state": {"type": {"any_": states}}})

    def running_tasks(self):
        return self.api("task_runs/filter", task_runs={"state": {"type": {"any_": ["PENDING", "RUNNING"]}}})

    def ended(self, run_id):
        def found():
            return [
                run for run in self.runs("COMPLETED", "FAILED", "CRASHED", "CANCELLED") if run["id"] == run_id
            ]

        return eventually(found, PATIENCE)[0]

    @contextmanager
    def held_run(self):
        """Yields the id of a daily run that is waiting for its source."""
        self.asked.clear()
        self.open.clear()
        try:
            run_id = self.submit()
            assert self.asked.wait(PATIENCE)
            eventually(self.running_tasks)
            yield run_id
        finally:
            self.open.set()


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    served = Served(tmp_path_factory.mktemp("served"))
    with answering(served.source) as source:
        served.configure(source)
        try:
            served.start()
            hook = webhook("desk")
            with temporary_settings({"api.url": f"{served.ui}/api", "api.auth_string": None}):
                served.heard = hook.__enter__()
            yield served
            hook.__exit__(None, None, None)
        finally:
            served.kill()


@pytest.fixture
def heard(served):
    served.heard.clear()
    return served.heard


def test_it_listens_on_loopback_and_refuses_other_origins(served):
    links = psutil.Process(served.process.pid).net_connections()
    assert {link.laddr.ip for link in links if link.status == "LISTEN"} == {"127.0.0.1"}
    start = f"{served.ui}/api/deployments/{served.daily()['id']}/create_flow_run"
    for foreign in ({"Origin": "https://example.org"}, {"Origin": served.web}, {"Host": "example.org"}):
        assert httpx.post(start, json={}, headers=foreign).status_code == 403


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
        for field, day in [("start", "January 2nd, 2024"), ("end", "January 3rd, 2024")]:
            page.get_by_role("button", name=field, exact=True).click()
            page.get_by_role("dialog").get_by_role("button", name=day).click()
            page.keyboard.press("Escape")
            page.get_by_role("dialog").wait_for(state="detached")
        page.get_by_role("button", name="Select redo").click()
        page.get_by_role("option", name="normalize", exact=True).click()
        page.keyboard.press("Escape")
        return submit(page)["id"]


def submit(page):
    """Prefect's form ignores a click while it holds errors from before the last field was set, so click again."""
    asked = []

    def hold(route):
        asked.append(route.request)
        route.abort()

    def clicked():
        page.get_by_role("button", name="Submit").click()
        page.wait_for_timeout(2000)
        return asked

    page.route("**/create_flow_run", hold)
    first = eventually(clicked)[0]
    url, headers, body = first.url, first.headers, first.post_data
    # However many clicks took effect, only this one copy of the browser's request reaches the server.
    page.context.set_offline(True)
    page.close()
    return httpx.post(url, headers=headers, content=body, timeout=60).raise_for_status().json()


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_a_backfill_from_the_form_says_on_its_page_what_it_did(served):
    run = served.ended(backfill_from_the_form(served))
    assert (run["state_type"], run["parameters"]) == (
        "COMPLETED",
        {"start": "2024-01-02", "end": "2024-01-03", "redo": ["normalize"]},
    )
    assert relgrams.open(served.web).table("documents").collect().height == 4
    of_run = {"flow_run_id": {"any_": [run["id"]]}}
    artifacts = {
        found["key"] or found["type"]: found["data"]
        for found in served.api("artifacts/filter", artifacts=of_run)
    }
    assert artifacts.keys() >= {"stages", "validation", "progress"}
    assert f"{served.web}/releases/{relgrams.open(served.data).version}/" in artifacts["release"]
    assert f"({served.web})" in artifacts["explorer"]
    for account in (artifacts["summary"], served.log.read_text()):
        assert "wire.jsonl\nAdded 4 articles" in account
    assert {task["name"].partition("-")[0] for task in served.api("task_runs/filter")} >= {
        "ingest",
        "normalize",
        "publish",
    }


def test_a_typo_in_the_settings_notifies_once(served, heard):
    file = served.folder / "relgrams.toml"
    sound = file.read_text()
    file.write_text(sound.replace("notify =", "notfy ="))
    try:
        run = served.ended(served.submit())
    finally:
        file.write_text(sound)
    assert (run["state_type"], run["tags"]) == ("FAILED", ["notified"])
    assert ["publish.notfy: there is no such setting" in message for message in heard] == [True]


def test_runs_are_submitted_without_a_503_and_a_killed_run_notifies_and_leaves_no_task_running(served, heard):
    start = f"{served.ui}/api/deployments/{served.daily()['id']}/create_flow_run"
    later = {"state": {"type": "SCHEDULED", "state_details": {"scheduled_time": "2100-01-01T00:00:00Z"}}}
    with served.held_run() as run_id:
        with httpx.Client(timeout=120) as client, ThreadPoolExecutor(4) as people:
            statuses = set(people.map(lambda _: client.post(start, json=later).status_code, range(60)))
        assert statuses == {201}
        (child,) = (
            each
            for each in psutil.Process(served.process.pid).children()
            if "prefect.engine" in each.cmdline()
        )
        child.kill()
    assert served.ended(run_id)["state_type"] == "CRASHED"
    eventually(lambda: heard and not served.running_tasks())
    assert ["The run crashed" in message for message in heard] == [True]


def test_after_sigterm_a_restart_resumes_the_run_and_keeps_the_schedule_edited_in_the_ui(served, heard):
    daily = served.daily()
    (entry,) = daily["schedules"]
    assert (entry["schedule"]["cron"], entry["schedule"]["timezone"]) == ("30 4 29 2 *", "Asia/Tokyo")
    assert "serve.cron" in daily["description"]
    edit = {"schedule": {"cron": "15 3 29 2 *", "timezone": "UTC"}}
    httpx.patch(
        f"{served.ui}/api/deployments/{daily['id']}/schedules/{entry['id']}", json=edit
    ).raise_for_status()

    with served.held_run() as run_id:
        served.process.terminate()
        assert served.process.wait(60) == 0
        with pytest.raises(ProcessLookupError):
            os.killpg(served.process.pid, 0)
    served.start()
    assert "15 3 29 2 * (UTC), as set in the Prefect UI" in served.log.read_text()
    assert served.ended(run_id)["state_type"] == "CRASHED"
    (resumed,) = served.api(
        "flow_runs/filter", flow_runs={"idempotency_key": {"any_": [f"resumes {run_id}"]}}
    )
    assert served.ended(resumed["id"])["state_type"] == "COMPLETED"
    assert relgrams.open(served.data).table("documents").collect().height == 6
    eventually(lambda: not served.running_tasks())
    assert ["stopped" in message for message in heard] == [True]

"""Who hears of a run that ends badly, and what Prefect keeps of it. These flows are stand-ins that take no time."""

import sqlite3
import subprocess
import threading
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import httpx
import pytest
from prefect import flow, get_client, task
from prefect.artifacts import create_markdown_artifact
from prefect.blocks.notifications import CustomWebhookNotificationBlock, MattermostWebhook
from prefect.events.worker import EventsWorker
from prefect.logging import get_run_logger
from prefect.logging.handlers import APILogWorker
from prefect.runner import Runner
from prefect.settings import get_current_settings
from prefect.states import Running

from relgrams.errors import RelgramsError
from relgrams.flows.deployments import _deploy, _Watch
from relgrams.flows.schedule import check_cron, described
from relgrams.flows.scheduled import daily
from relgrams.serving.settings import ServeSettings
from relgrams.store.layout import Store
from relgrams.tasks.history import erase_history, marked_as_running
from relgrams.tasks.notify import find_block, notify, notifying, remember_block
from tests.flows.listening import answering, webhook
from tests.running import eventually

BLOCK = "custom-webhook/night-desk"


@pytest.fixture
def heard(prefect):
    with webhook("night-desk") as messages:
        yield messages


@pytest.fixture
def database(prefect):
    url = get_current_settings().server.database.connection_url
    return Path(url.get_secret_value().partition("///")[2])


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "data").create()


@pytest.mark.parametrize("kind", ["custom-webhook", "mattermost-webhook"])
def test_a_webhook_that_answers_404_gives_a_warning_without_its_address(prefect, capfd, kind):
    asked = []
    with answering(lambda request, _: (asked.append(request.path), (404, b""))[1]) as url:
        port = int(url.rpartition(":")[2])
        {
            "custom-webhook": CustomWebhookNotificationBlock(name="gone", url=f"{url}/secret"),
            "mattermost-webhook": MattermostWebhook(hostname="127.0.0.1", port=port, token="secret"),
        }[kind].save("gone", overwrite=True)
        notify(f"{kind}/gone", "It failed.")
    warning = capfd.readouterr().err
    assert len(asked) == 1
    assert f"nobody was notified, since the block {kind}/gone" in warning
    assert "secret" not in warning


def test_an_unforeseen_error_notifies_once_and_quotes_nothing(heard):
    @flow
    def failing():
        with notifying(BLOCK), notifying(BLOCK):
            raise KeyError("Zanzibar")

    with pytest.raises(KeyError):
        failing()
    assert heard == ["The run failed with an unforeseen KeyError. Its log has the details."]


def test_the_next_run_tells_of_one_that_was_killed_and_ends_its_tasks(heard, store):
    @flow(name="relgrams")
    def following():
        with marked_as_running(store, BLOCK):
            pass

    with get_client(sync_client=True) as client:
        killed = client.create_flow_run(following, state=Running())
        left = client.create_task_run(task(lambda: None), killed.id, "0", state=Running())
        store.prefect.mkdir()
        (store.prefect / "running").write_text(str(killed.id))
        following()
        following()
        assert client.read_flow_run(killed.id).state.is_crashed()
        assert client.read_task_run(left.id).state.is_crashed()
    assert ["was killed" in message for message in heard] == [True]


@pytest.mark.parametrize(
    ("settings", "block"),
    [
        ('[publish]\nnotify = "a/new"\nkep = 3', "a/new"),
        ("[publish\n# notify = 'a/off'\nnotify = 'a/new'", "a/new"),
        ('[publish]\nnotfy = "a/new"', "a/old"),
        ("", None),
    ],
)
def test_the_block_is_found_in_broken_settings(store, tmp_path, settings, block):
    remember_block(store, "a/old")
    (tmp_path / "settings.toml").write_text(settings)
    assert find_block(store, tmp_path / "settings.toml") == block


def test_a_run_from_the_command_line_notifies_of_a_typo(heard, cli, tmp_path):
    (tmp_path / "relgrams.toml").write_text(f'sede = 1\n[publish]\nnotify = "{BLOCK}"')
    assert cli("run").returncode == 1
    assert ["sede: there is no such setting" in message for message in heard] == [True]


def test_erasing_the_history_leaves_no_word_of_an_error_in_the_database(database):
    @task
    def quoting():
        get_run_logger().warning("Quokka one")
        create_markdown_artifact("Quokka two", key="quoted")
        raise ValueError("Quokka three")

    def count(table, column):
        with closing(sqlite3.connect(database)) as connection:
            return connection.execute(
                f"SELECT count(*) FROM {table} WHERE {column} LIKE '%Quokka%'"
            ).fetchone()[0]

    with pytest.raises(ValueError, match="Quokka"):
        flow(lambda: quoting(), name="quoting")()
    APILogWorker.drain_all(timeout=60)
    EventsWorker.drain_all(timeout=60)
    eventually(
        lambda: (
            count("log", "message") and count("task_run_state", "message") and count("events", "resource") > 1
        )
    )
    flow(lambda: erase_history(Store(database.parent.parent)), name="purging")()
    # Closing the file in this process would drop the locks that SQLite holds on it.
    assert subprocess.run(["grep", "-rl", "Quokka", database.parent], capture_output=True).stdout == b""


@pytest.mark.parametrize("cron", ["@daily", "0 5 * * mon-fri", "0 5 * * * 30", "30 4 29 2 *"])
def test_a_schedule_that_prefect_reads_is_taken(cron):
    assert check_cron(ServeSettings(cron=cron)) is None


@pytest.mark.parametrize(
    ("cron", "cause"),
    [
        ("0 0 5 * * *", "sixth field as seconds"),
        ("0 25 * * *", "no cron"),
        ("@never", "no cron"),
        ("0 5 31 2 *", "no day"),
    ],
)
def test_a_schedule_that_prefect_reads_otherwise_is_refused(cron, cause):
    with pytest.raises(RelgramsError, match=cause):
        check_cron(ServeSettings(cron=cron))


def test_a_pause_in_the_ui_holds_and_a_new_schedule_in_the_settings_replaces_the_old(prefect):
    def restart(cron):
        settings = ServeSettings(cron=cron)
        deployment = client.read_deployment(_deploy(Runner(), daily, "edited", settings))
        return deployment, described(deployment, settings)

    with get_client(sync_client=True) as client:
        deployment, schedule = restart("0 5 29 2 *")
        assert schedule == restart("0 5 29 2 *")[1] == "0 5 29 2 * (UTC)"
        client.update_deployment_schedule(deployment.id, deployment.schedules[0].id, active=False)
        assert restart("0 5 29 2 *")[1] == "off, as set in the Prefect UI"
        assert restart("0 6 29 2 *")[1] == "0 6 29 2 * (UTC)"
        client.pause_deployment(deployment.id)
        assert restart("0 6 29 2 *")[1] == "off, as set in the Prefect UI"


def test_a_run_left_running_by_a_killed_server_is_queued_again_once(prefect, store):
    deployment_id = _deploy(Runner(), daily, "killed", None)
    watch = _Watch(store, [deployment_id])
    with get_client(sync_client=True) as client:
        run = client.create_flow_run_from_deployment(deployment_id, state=Running())
        for _ in range(2):
            watch.resume(crashed_since=datetime.now(UTC))
        assert client.read_flow_run(run.id).state.is_crashed()
    assert [queued.idempotency_key for queued in watch._runs("SCHEDULED")] == [f"resumes {run.id}"]


def test_a_run_submitted_while_another_writes_waits_and_gets_no_503(prefect, database, monkeypatch):
    url = f"{prefect['PREFECT_API_URL']}/deployments/{_deploy(Runner(), daily, 'busy', None)}/create_flow_run"

    def submit():
        with closing(sqlite3.connect(database, timeout=60, check_same_thread=False)) as writer:
            writer.execute("BEGIN IMMEDIATE")
            done = threading.Timer(2, writer.rollback)
            done.start()
            reply = httpx.post(
                url, json={}, auth=tuple(prefect["PREFECT_API_AUTH_STRING"].split(":")), timeout=60
            )
            done.join()
        return reply.status_code

    assert submit() == 201
    monkeypatch.setattr("relgrams.flows.retrying.PATIENCE_SECONDS", -1)
    assert submit() == 503

"""Publishing to a real S3 server on loopback."""

import json
import subprocess

import boto3
import pytest
from botocore.config import Config
from rattler import Subdir

import relgrams
from relgrams.downloads import Package
from relgrams.errors import RelgramsError
from relgrams.store import upkeep
from relgrams.store.layout import Store
from relgrams.store.mirror import Mirror
from relgrams.store.settings import PublishSettings
from tests.running import eventually, free_port, pointer, run, table

KEYS = {
    "AWS_ACCESS_KEY_ID": "tester",
    "AWS_SECRET_ACCESS_KEY": "a-secret-of-the-test",
    "AWS_DEFAULT_REGION": "us-east-1",
}


@pytest.fixture
def s3(tmp_path, monkeypatch):
    weed = Package("seaweedfs", "4.18", str(Subdir.current())).fetch() / "bin/weed"
    ports = {
        f"{part}.port{kind}": free_port()
        for part in ("master", "volume", "filer", "s3")
        for kind in ("", ".grpc")
    }
    endpoint = f"http://127.0.0.1:{ports['s3.port']}"
    for name, value in (KEYS | {"AWS_ENDPOINT_URL": endpoint}).items():
        monkeypatch.setenv(name, value)
    (tmp_path / "weed").mkdir()
    options = [
        "-ip=127.0.0.1",
        "-ip.bind=127.0.0.1",
        "-master.telemetry=false",
        "-s3",
        "-s3.port.iceberg=0",
        "-dir=.",
    ]
    options += ["-master.volumeSizeLimitMB=16", "-volume.max=32", "-master.peers=none"]
    command = [weed, "server", *options, *(f"-{name}={port}" for name, port in ports.items())]
    server = subprocess.Popen(
        command, cwd=tmp_path / "weed", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    client = boto3.session.Session().client("s3", config=Config(retries={"max_attempts": 0}))

    def ready():
        try:
            return client.create_bucket(Bucket="news")
        except Exception:
            assert server.poll() is None

    try:
        eventually(ready)
        yield client
    finally:
        server.kill()
        server.wait()


def test_the_pointer_moves_last_and_follows_a_rollback(data, archive, s3, monkeypatch):
    def remote():
        return json.load(s3.get_object(Bucket="news", Key="world/latest.json")["Body"])["version"]

    publish = {"publish.s3_url": "s3://news/world", "publish.s3_endpoint": s3.meta.endpoint_url}
    first = run(data, archive, settings=publish)[0].release.name
    assert remote() == first

    changed = publish | {"world.sweeps": 20}
    with monkeypatch.context() as patch, pytest.raises(RelgramsError, match="Cannot update s3://news/world"):
        put = Mirror._put
        patch.setattr(Mirror, "_put", lambda self, *what: (setattr(self, "bucket", "?"), put(self, *what)))
        run(data, archive, settings=changed)
    assert remote() == first != pointer(data)

    run(data, archive, settings=changed)
    release = relgrams.open("s3://news/world")
    assert release.version == pointer(data)
    assert all(release.table(name).collect().equals(table(data, name)) for name in ("facts", "extractions"))
    assert "a-secret" not in json.dumps(release.manifest)

    settings = PublishSettings(s3_url="s3://news/world", keep=1)
    upkeep.roll_back(Store(data), None, settings)
    assert remote() == first
    upkeep.accept(Store(data), None, settings)
    upkeep.clean(Store(data), settings)
    assert Mirror(settings).versions() == {release.version}

"""Paths, URLs, archives, limits, and the verdict on a whole source."""

import bz2
import gzip
import io
import json
import lzma
import pickle
import tarfile
import zipfile

import fsspec
import pytest
from fsspec.compression import compr

from relgrams import RelgramsError
from relgrams.addresses import without_secrets
from relgrams.reading import content as limits
from relgrams.reading import records
from relgrams.reading.finding import find_files
from relgrams.reading.records import read_articles, read_records
from relgrams.reading.settings import ReadSettings

TABLE = b"id,text\n1,The port closed.\n"
PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))


def names(path):
    return [file.name for file in find_files(str(path))]


def zipped(members):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def tarred(members):
    with tarfile.open(fileobj=(stream := io.BytesIO()), mode="w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return stream.getvalue()


def zstd(content):
    with compr["zstd"](stream := io.BytesIO(), mode="wb") as packed:
        packed.write(content)
    return stream.getvalue()


@pytest.fixture
def folder(write, tmp_path):
    for name in ("b.txt", "2024/a.txt", ".hidden.txt", ".git/c.txt", "store/store.json", "store/d.txt"):
        write(f"news [old]/{name}", "The port closed.")
    return tmp_path / "news [old]"


def test_a_folder_gives_its_files_in_order_less_hidden_files_and_stores(folder):
    (folder / "2024/up").symlink_to(folder)
    files = find_files(str(folder))
    assert [file.name for file in files] == ["news [old]/2024/a.txt", "news [old]/b.txt"]
    assert {file.folder for file in files} == {str(folder)}
    assert pickle.loads(pickle.dumps(files)) == files
    assert read_articles([str(folder)], ReadSettings())["source_id"].to_list() == ["2024/a.txt", "b.txt"]


def test_a_glob_names_files_from_its_fixed_part(folder):
    assert names(folder / "**/*.txt") == names(folder / "*") == ["2024/a.txt", "b.txt"]
    assert names(folder / "*.csv") == []


def test_a_missing_path_is_named(tmp_path):
    for path in (tmp_path / "gone", tmp_path / "gone/*.csv", "memory://gone"):
        with pytest.raises(RelgramsError, match=r"gone.* does not exist"):
            find_files(str(path))


def test_the_checksum_follows_the_bytes_alone(write):
    one, same, other = (
        find_files(str(write(n, text)))[0] for n, text in [("a", "x"), ("b", "x"), ("c", "y")]
    )
    assert one.checksum() == same.checksum() != other.checksum()


def test_any_fsspec_file_system_serves_files_folders_and_globs(records_at, write):
    system = fsspec.filesystem("memory")
    system.pipe(
        {"/wire/a.csv.gz": gzip.compress(TABLE), "/wire/old/b.csv": TABLE, "/wire/s/store.json": b"{}"}
    )
    assert names("memory://wire") == ["wire/a.csv.gz", "wire/old/b.csv"]
    assert [file.location for file in find_files("memory://wire/*/*.csv")] == ["memory://wire/old/b.csv"]
    inside = f"zip://*.csv::file://{write('a.zip', zipped({'a.csv': TABLE}))}"
    for url in ("memory://wire/a.csv.gz", inside, write("a b.csv", TABLE).as_uri()):
        assert [row["text"] for row in records_at(url)] == ["The port closed."]
    system.rm("/wire", recursive=True)


def test_a_web_address_is_read_and_its_secrets_are_kept_nowhere(write, server):
    write("wire/a.zip", zipped({"a.csv": TABLE}))
    (file,) = find_files(f"http://ann:hunter2@{server.host}/wire/a.zip?day=5&token=hunter2")
    assert (file.location, file.name) == (f"http://{server.host}/wire/a.zip?day=5", "a.zip")
    assert "hunter2" not in repr(file)
    assert next(read_records(file, ReadSettings()))["text"].to_list() == ["The port closed."]
    assert names(f"http://{server.host}/wire/") == ["wire/a.zip"]
    assert names(f"http://{server.host}/wire/*.zip") == ["a.zip"]
    with pytest.raises(RelgramsError, match=r"gone\.csv: the server answered 404") as refusal:
        find_files(f"http://ann:hunter2@{server.host}/gone.csv?X-Amz-Signature=hunter2")[0].checksum()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "public"),
    [
        ("s3://key:sec/ret@bucket/a.csv", "s3://bucket/a.csv"),
        ("https://host/a.csv?day=5&X-Amz-Date=1&X-Amz-Signature=2", "https://host/a.csv?day=5"),
        ("https://host/a.csv?sv=1&se=2&sig=3", "https://host/a.csv"),
        ("https://host:8080/@ann/story?id=3", "https://host:8080/@ann/story?id=3"),
    ],
)
def test_only_secrets_leave_a_url(url, public):
    assert without_secrets(url) == public


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("a.csv.gz", gzip.compress),
        ("a.CSV.BZ2", bz2.compress),
        ("a.csv.xz", lzma.compress),
        ("a.csv.zst", zstd),
        ("misnamed.csv", gzip.compress),
        ("not_packed.csv.gz", bytes),
    ],
)
def test_compression_is_known_by_the_bytes(read, name, pack):
    assert [row["text"] for row in read(name, pack(TABLE))] == ["The port closed."]


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_an_archives_members_are_parts_of_their_own(read, pack):
    members = {"d/a.csv": TABLE, "d/b.csv.gz": gzip.compress(TABLE), "c.txt": b"It rained.", "logo": PNG}
    rows = read("archive", pack(members | {"__MACOSX/._a.csv": PNG, "README": b"Wires of March."}))
    assert [(row["place"], row["part"], row["source_id"], row["text"]) for row in rows] == [
        ("d/a.csv, line 2", "d/a.csv", "1", "The port closed."),
        ("d/b.csv.gz, line 2", "d/b.csv.gz", "1", "The port closed."),
        ("c.txt", "c.txt", "c.txt", "It rained."),
        ("logo", "logo", None, None),
        ("README", "README", None, None),
    ]


def test_a_download_that_was_cut_short_keeps_its_records_and_says_so(read):
    whole = gzip.compress("".join(f'{{"text": "Ship {n * 7919} sank."}}\n' for n in range(400)).encode())
    *kept, last = read("a.jsonl.gz", whole[: len(whole) // 2], damaged="all of a.jsonl.gz: .*cut short")
    assert len(kept) > 100
    assert [row["text"] for row in kept] == [f"Ship {n * 7919} sank." for n in range(len(kept))]
    assert "cut short" in last["reason"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.png", PNG),
        ("a.dtd", b"<!ELEMENT A>"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_another_kind_is_an_error_alone_and_one_reject_in_a_folder(
    write, records_at, name, content
):
    path = write(f"news/{name}", content)
    with pytest.raises(RelgramsError, match=f"Cannot read {name}"):
        records_at(path)
    (row,) = records_at(path.parent)
    assert row["text"] is None
    assert row["reason"]


DAMAGED = {
    "a.parquet": b"PAR1 and no more",
    "a.xlsx": b"PK\x03\x04 no",
    "a.csv.gz": gzip.compress(TABLE)[:15],
    "a.zip": zipped({"b.parquet": b"PAR1", "c.txt": "It rained."}),
    "only_line.jsonl": "{broken\n",
    "thirty_lines.jsonl": "{broken\n" * 30,
    "half.jsonl": '{"text": "It rained."}\n{"text": "It sno',
    "half.json": '[{"text": "It rained."}, {"text": "It sno',
    "half.csv": 'id,text\n1,It rained.\n2,"It snowed.\nThen, at last, it',
    "before_text.csv": "id,day,text\n1,,It rained.\n2,20",
    "half.sgml": "<DOC><TEXT>It rained.</TEXT></DOC>\n<DOC><TEXT>It sno",
}


@pytest.mark.parametrize("name", DAMAGED)
def test_a_damaged_file_is_named_after_the_rest_is_given(write, name):
    write("news/z.txt", "The port closed.")
    texts = []
    with pytest.raises(RelgramsError, match=f"news/{name}"):
        for batch in records.stream_articles(
            [str(write(f"news/{name}", DAMAGED[name]).parent)], ReadSettings()
        ):
            texts += batch["text"].to_list()
    assert set(texts) - {"It rained."} == {"The port closed."}


def test_a_stray_quotation_mark_is_no_sign_of_a_cut(read):
    rows = read("a.csv", 'id,text\n1,"Never closed\n2,The port closed.')
    assert [row["text"] for row in rows] == [None, "The port closed."]


def test_a_document_past_the_limit_is_a_reject_and_the_rest_go_on(read):
    long, short = read("a.csv", f"text\n{'word ' * 200_001}\nThe port closed.\n")
    assert "limit of 1,000,000 characters" in long["reason"]
    assert short["text"] == "The port closed."


@pytest.mark.parametrize("pack", [gzip.compress, lambda content: zipped({"a.jsonl": content})])
def test_a_file_that_unpacks_without_end_is_refused(read, monkeypatch, pack):
    monkeypatch.setattr(limits, "LARGEST_PIECE", 1 << 18)
    with pytest.raises(RelgramsError, match=r"a\.jsonl\.gz: .*limit on decompressed size"):
        read("a.jsonl.gz", pack((b" " * 50_000 + b"\n") * 200))


def test_a_line_without_end_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_PIECE", 1 << 18)
    with pytest.raises(RelgramsError, match="a line is larger than"):
        read("a.jsonl", b"a" * (1 << 19))


def test_batches_are_bounded_and_number_their_records_throughout(write, monkeypatch):
    monkeypatch.setattr(records, "BATCH_CHARACTERS", 40)
    (file,) = find_files(str(write("a.csv", "text\n" + "The port closed.\n" * 7)))
    assert [batch["record_no"].to_list() for batch in read_records(file, ReadSettings())] == [
        [0, 1, 2],
        [3, 4, 5],
        [6],
    ]


def lines(good, broken):
    return (json.dumps({"text": "The port closed."}) + "\n") * good + "{broken\n" * broken


@pytest.mark.parametrize(("good", "broken"), [(1, 3), (30, 30)])
def test_a_source_with_a_few_rejects_or_a_minority_goes_on(write, caplog, good, broken):
    assert read_articles([str(write("a.jsonl", lines(good, broken)))], ReadSettings()).height == good
    assert f"a.jsonl, line {good + 1} and {broken - 1} more: broken record" in caplog.text


def test_a_source_that_is_mostly_rejects_stops_unless_told_not_to(write):
    path = str(write("a.jsonl", lines(2, 8)))
    with pytest.raises(RelgramsError, match=r"a\.jsonl is mostly rejects: 8 of 10 .*not valid JSON.*line 3"):
        read_articles([path], ReadSettings())
    assert read_articles([path], ReadSettings(max_reject_share=1)).height == 2


def test_images_beside_the_articles_do_not_stop_a_file(write):
    images = {f"{number}.png": PNG for number in range(9)}
    with pytest.raises(RelgramsError, match="mostly rejects"):
        read_articles([str(write("a.zip", zipped(images)))], ReadSettings())
    path = write("a.zip", zipped(images | {"a.txt": "The port closed."}))
    assert read_articles([str(path)], ReadSettings()).height == 1

"""Random days of an archive's life, against a model of the rules that knows which story each text tells."""

import random
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import count

import pytest

from relgrams.errors import RelgramsError
from relgrams.ids import digest
from relgrams.store.publishing import accept, roll_back
from relgrams.store.releases import latest, published_table, release_folders
from tests.corpus.shelf import SETTINGS, Shelf
from tests.newsroom import save


@dataclass(eq=False)
class Story:
    """One document. Each of its texts mends a word of the one before."""

    fields: dict
    texts: list
    taken: list = field(default_factory=list)
    """The texts that a run has been given."""
    doc_id: str | None = None


class Archive:
    def __init__(self, folder, seed):
        self.random, self.folder, self.shelf = random.Random(seed), folder / "wire", Shelf(folder / "store")
        self.words, self.day = (f"w{number}x" for number in count()), date(2024, 1, 1)
        self.stories, self.files = [], {}
        self.withdrawn, self.purged = set(), set()
        self.served, self.rolled_back = set(), False

    def story(self, text=None, *, url=False):
        fields = {"date": str(self.day), "title": self.random.choice(["In brief", next(self.words)])}
        fields |= {"url": f"https://example.org/{next(self.words)}"} if url else {}
        self.stories.append(Story(fields, [text or " ".join(next(self.words) for _ in range(14)) + "."]))
        return self.stories[-1]

    def mend(self, story):
        story.texts.append(" ".join([next(self.words), *story.texts[-1].split()[1:]]))

    def write(self, name, stories):
        self.files[name] = [(story, story.texts[-1]) for story in stories]
        ids = {"latest": count(1), "plain": iter(lambda: None, 0), "agency": iter(lambda: "Norwire", 0)}
        numbers = ids.get(name, count(1))
        rows = [story.fields | {"id": next(numbers), "text": story.texts[-1]} for story in stories]
        save(self.folder / f"{name}.jsonl", rows)

    def run(self, period=None):
        for story, text in [row for rows in self.files.values() for row in rows]:
            if text not in story.taken and (not period or story.fields["date"] == str(period[0])):
                story.taken.append(text)
        self.shelf.add(self.folder, period=period).publish()
        self.served = self.served - self.withdrawn if self.rolled_back else self.standing()

    def standing(self):
        return {max(s.taken, key=s.texts.index) for s in self.stories if s.taken} - self.withdrawn

    def roll(self):
        name = self.random.choice(["latest", "latest", "plain", "agency"])
        carried = [story for story, _ in self.files.get(name, []) if self.random.random() < 0.3]
        self.write(name, [self.story() for _ in range(self.random.randint(1, 3))] + carried)
        self.run()

    def edit(self):
        name = self.random.choice([name for name in ("latest", "plain") if name in self.files])
        stories = [story for story, _ in self.files[name]]
        if not self.purged.intersection((story := self.random.choice(stories)).texts):
            self.mend(story)
        self.write(name, stories)
        self.run()

    def correct_by_url(self):
        known = [story for story in self.stories if "url" in story.fields and story.taken]
        if known:
            self.mend(story := self.random.choice(known))
        self.write(f"day-{self.day}", [self.story(url=True), *([story] if known else [])])
        self.run()

    def reprint(self):
        text = self.random.choice(self.random.choice(self.stories).texts)
        self.write(f"reprint-{self.day}", [self.story(text)])
        self.run()

    def backfill(self):
        today, self.day = self.day, self.day - timedelta(400)
        wanted, self.day = self.story(), self.day - timedelta(400)
        self.write(f"old-{today}", [self.story(), wanted])
        self.day = today
        self.run(period=(date.fromisoformat(wanted.fields["date"]),) * 2)

    def forget(self, purge=False):
        if known := [story for story in self.stories if story.doc_id]:
            story = self.random.choice(known)
            self.withdrawn.update(story.taken)
            self.purged.update(story.taken if purge else ())
            self.shelf.forget(story.doc_id, purge=purge)
            self.run()

    def purge(self):
        self.forget(purge=True)

    def roll_back(self):
        release = self.random.choice(release_folders(self.shelf.store.releases))
        texts = set(published_table(release, "documents").collect()["text"])
        if texts & self.withdrawn:
            with pytest.raises(RelgramsError, match="withdrawn"):
                roll_back(self.shelf.store, release.name, SETTINGS.publish)
        else:
            assert roll_back(self.shelf.store, release.name, SETTINGS.publish) == latest(self.shelf.store)
            self.served, self.rolled_back = texts, True

    def accept(self):
        accept(self.shelf.store, None, SETTINGS.publish)
        self.served, self.rolled_back = self.standing(), False

    def check(self):
        articles, rejects = self.shelf.tables()
        given = [story for story in self.stories if story.taken]
        last = {story: max(story.taken, key=story.texts.index) for story in given}
        assert sorted(articles["text"]) == sorted(
            text for text in last.values() if text not in self.withdrawn
        )

        ids = {
            (text, str(day)): doc_id for text, day, doc_id in articles.select("text", "date", "doc_id").rows()
        }
        listed = set(rejects.select("doc_id", "text_id").rows())
        for story in given:
            if doc_id := ids.get((last[story], story.fields["date"])):
                assert story.doc_id in (None, doc_id), "a doc_id moved"
                story.doc_id = doc_id
            for text in story.taken:
                published = doc_id and text == last[story]
                assert published or any(digest(text) == text_id for _, text_id in listed), "a text is lost"
        assert rejects["reason"].null_count() == 0
        assert self.shelf.served() == self.served
        stored = self.shelf.everything() if self.purged else ""
        assert [text for text in self.purged if text in stored] == []


STEPS = [
    "roll",
    "roll",
    "edit",
    "edit",
    "correct_by_url",
    "reprint",
    "backfill",
    "forget",
    "purge",
    "roll_back",
    "accept",
]


@pytest.mark.parametrize("seed", range(6))
def test_every_text_is_published_or_listed_and_a_purged_one_is_nowhere(tmp_path, seed):
    archive = Archive(tmp_path, seed)
    archive.write("latest", [archive.story(), archive.story()])
    archive.run()
    for step in archive.random.sample(STEPS * 2, k=len(STEPS) * 2):
        archive.day += timedelta(1)
        getattr(archive, step)()
        archive.check()

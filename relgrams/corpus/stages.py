"""The stages that turn records and texts into documents and sentences."""

from relgrams.corpus.normalize import normalize
from relgrams.corpus.repeats import find_repeats
from relgrams.corpus.revisions import identify

STAGES = (identify, find_repeats, normalize)

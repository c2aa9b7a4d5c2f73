import pytest

from relgrams.world.wording import read_path


@pytest.mark.parametrize(
    ("path", "phrase", "text", "inverted"),
    [
        ("<-nsubj<-own->dobj->", "own", "owns", False),
        ("<-nsubjpass<-own->agent->by->pobj->", "own", "owns", True),
        ("->appos->network->acl->own->agent->by->pobj->", "own", "owns", True),
        ("->appos->owner->prep->of->pobj->", "own", "owner of", False),
        ("<-amod<-prime_minister<-compound<-", "prime_minister of", "prime minister of", True),
        ("->appos->professor->prep->at->pobj->", "professor of", "professor at", False),
        ("<-nsubjpass<-bear->prep->in->pobj->", "be bear in", "born in", False),
        ("<-nsubj<-take_over->dobj->", "take_over", "takes over", False),
        ("<-poss<-visit->prep->to->pobj->", "'s visit to", "'s visit to", False),
        ("<-amod<-city->prep->of->pobj->", "city of", "city of", True),
        ("<-amod<-director<-compound<-", "director from", "director from", True),
        ("<-pobj<-in<-prep<-base<-acl<-", "be base in", "based in", True),
        ("->appos->", "in", "in", False),
        ("is owned by", "own", "owns", True),
    ],
)
def test_a_path_is_read_from_its_subject(path, phrase, text, inverted):
    wording = read_path(path)
    assert (wording.phrase, wording.text, wording.inverted) == (phrase, text, inverted)

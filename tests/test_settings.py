"""Settings that an earlier version had."""

import pytest

from relgrams.errors import RelgramsError
from relgrams.settings import Settings, load_settings


def test_a_retired_setting_gives_a_warning_and_an_unknown_one_an_error(caplog):
    assert load_settings(None, {"world.priors.fame": 1, "templates.members.merge_share": 0.2}) == Settings()
    assert sorted(message.split()[0] for message in caplog.messages) == [
        "templates.members.merge_share",
        "world.priors.fame",
    ]
    with pytest.raises(RelgramsError, match=r"world\.fame: there is no such setting"):
        load_settings(None, {"world.fame": 1})

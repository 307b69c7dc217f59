import pytest

from citations.readers import isolation


@pytest.fixture
def in_this_process(monkeypatch):
    """For a test that changes a limit, which a child would not see."""
    monkeypatch.setattr(isolation, "call", lambda function, *arguments: function(*arguments))

import pytest

from tests.library import add_halacha, add_precedent


@pytest.fixture
def desk(client, chair):
    """The chair's browser, in English and without JavaScript."""
    client.force_login(chair)
    client.cookies["django_language"] = "en"
    return client


@pytest.fixture
def halacha(db):
    add_precedent()
    return add_halacha()

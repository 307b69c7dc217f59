import pytest

from tests.library import add_halacha, add_precedent


@pytest.fixture
def halacha(db):
    add_precedent()
    return add_halacha()


@pytest.fixture
def trusted(model_server, settings):
    settings.LLM_MAY_CORROBORATE = True
    return model_server

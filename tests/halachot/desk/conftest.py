from tests.halachot.workbench.conftest import desk, halacha  # noqa: F401

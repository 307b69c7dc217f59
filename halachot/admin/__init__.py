from halachot.admin import alerts, halacha  # noqa: F401

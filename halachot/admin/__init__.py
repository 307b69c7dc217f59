from halachot.admin import alerts, edits, events, halacha, imports, proposing, rulings, runs, table_uploads  # noqa: F401

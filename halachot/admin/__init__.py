from halachot.admin import alerts, edits, events, halacha, imports, link_list, proposing, rulings, runs, table_uploads  # noqa: F401

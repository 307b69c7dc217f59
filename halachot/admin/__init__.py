"""The pages, a package for each feature, as in templates/halachot. Importing a module registers its lists."""

from halachot.admin import alerts, halacha, links  # noqa: F401
from halachot.admin.audit import edits, events, runs  # noqa: F401
from halachot.admin.intake import imports, proposing, table_uploads  # noqa: F401
from halachot.admin.rulings import page  # noqa: F401

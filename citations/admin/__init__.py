from citations.admin import citations, missing  # noqa: F401

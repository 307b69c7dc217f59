import ast
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).parents[2]
NAMED_BY_DJANGO = {"Command", "Migration"}


def test_no_two_modules_define_a_class_of_one_name():
    """A nested class, such as a model's choices, is always written after its owner's name, and does not count."""
    homes = defaultdict(list)
    for package in ("citations", "halachot", "legalreview"):
        for path in (ROOT / package).rglob("*.py"):
            for node in ast.parse(path.read_text(encoding="utf-8")).body:
                if isinstance(node, ast.ClassDef) and node.name not in NAMED_BY_DJANGO:
                    homes[node.name].append(str(path.relative_to(ROOT)))
    assert "CaseLaw" in homes
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}

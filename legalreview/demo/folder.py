"""Keeps the demo away from real data. This runs before the settings load, since loading them makes the data folder."""

import os
import shutil
from argparse import ArgumentParser
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

MARKER = "DEMO.txt"
SETTINGS = ("DATABASE_URL", "LEGALREVIEW_", "HALACHA_")


def add_folder_option(parser: ArgumentParser) -> None:
    default = user_data_path("legalreview-demo", appauthor=False)
    parser.add_argument("--folder", type=Path, default=default, help="where the demo keeps its data (%(default)s)")


def isolate(arguments: list[str]) -> None:
    """Leaves this process and its workers the default settings, and the folder that the arguments name."""
    parser = ArgumentParser(prog="demo", add_help=False)
    add_folder_option(parser)
    folder = parser.parse_known_args(arguments)[0].folder.expanduser().resolve()
    try:
        if not is_demo(folder):
            _claim(folder)
    except OSError as error:
        raise ImproperlyConfigured(f"the demo's folder {folder} is unusable: {error}") from error
    for name in [name for name in os.environ if name.startswith(SETTINGS)]:
        del os.environ[name]
    os.environ.update(LEGALREVIEW_DATA_DIR=str(folder), DJANGO_SETTINGS_MODULE="legalreview.settings")


def is_demo(folder: Path) -> bool:
    return (folder / MARKER).is_file()


def clear(folder: Path) -> None:
    """Removes the library, and no file that a person may have put beside it."""
    for path in folder.glob("library.sqlite3*"):
        path.unlink()
    if (folder / "originals").exists():
        shutil.rmtree(folder / "originals")


def _claim(folder: Path) -> None:
    real = (user_data_path("legalreview", appauthor=False), os.environ.get("LEGALREVIEW_DATA_DIR"))
    if any(folder.is_relative_to(Path(path).expanduser().resolve()) for path in real if path):
        raise ImproperlyConfigured(f"{folder} is where the real library is kept. Give the demo another --folder.")
    if folder.exists() and any(folder.iterdir()):
        raise ImproperlyConfigured(f"{folder} holds files that are not the demo's. Give a new or empty --folder.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / MARKER).write_text("This folder holds legalreview's fictional demo. `demo --reset` erases its library.\n")

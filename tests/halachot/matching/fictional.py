"""The rulings of fictional_rulings.toml, as texts and candidates."""

import tomllib
from pathlib import Path

from halachot.matching import CandidateHalacha, Precedent, locate_quote

RULINGS = tomllib.loads(Path(__file__).with_name("fictional_rulings.toml").read_text(encoding="utf-8"))


def cases(field):
    """Each sentence listed under a field, after its ruling and its paragraph's number."""
    return [
        (name, number, sentence)
        for name, paragraphs in RULINGS.items()
        for number, paragraph in enumerate(paragraphs, 1)
        for sentence in paragraph.get(field, [])
    ]


def precedent(name, without=None):
    """A halacha's id is its paragraph's number."""
    paragraphs = list(enumerate(RULINGS[name], 1))
    text = "פסק דין\n" + "".join(f"{n}. {p['lead']} {p['quote']}. {p['tail']}\n" for n, p in paragraphs)
    stored = [(n, p) for n, p in paragraphs if n != without]
    return Precedent(
        text, [CandidateHalacha(n, p["rule"], p["quote"], locate_quote(text, p["quote"])) for n, p in stored]
    )

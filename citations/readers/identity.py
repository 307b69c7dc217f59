"""Whether two texts are one ruling."""

import hashlib
import re


def fingerprint(text: str) -> str:
    """SHA-256 of the letters and digits, so that spacing and punctuation make no difference."""
    return hashlib.sha256(re.sub(r"[\W_]+", "", text).encode()).hexdigest()


def same_text(a: str, b: str) -> bool:
    return fingerprint(a) == fingerprint(b)

"""Scores the reader, the matcher and the policy on labelled discussions, with no database.

    python -m benchmarks.treatment [--errors] [FOLDER ...]

benchmarks/discussions/README.md describes the libraries.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from citations.analysis import Analysis, analyse
from citations.mentions import Mention
from citations.parsing import number_of, scan
from citations.terms import NEGATIVE, Resolution, Treatment
from halachot import policy
from halachot.matching import Match, Said
from halachot.matching.linker import Job, Question, match_precedent
from halachot.policy.facts import TOUCHED
from halachot.terms import Effect, Status

LIBRARIES = sorted(path for path in Path(__file__).with_name("discussions").iterdir() if path.is_dir())


class Check(NamedTuple):
    measure: str
    holds: bool
    where: str


def checks_of(library: Path) -> Iterator[Check]:
    """Each later decision is weighed by itself against each halacha, as if that were approved."""
    rulings = {path.stem: analyse(path.read_text(encoding="utf-8")) for path in sorted(library.glob("rulings/*"))}
    labels = {(row["ruling"], row["id"]): row["label"] for row in _rows(library / "links.jsonl")}
    halachot = _rows(library / "halachot.jsonl")
    for precedent in (ruling for name, ruling in rulings.items() if name.startswith("p")):
        number = number_of(precedent.caption.keys[0])
        its_own = [row for row in halachot if number_of(scan(row["case"])[0].key) == number]
        for name, later in rulings.items():
            if name.startswith("c"):
                for row, result in zip(its_own, _assess(precedent, its_own, later), strict=True):
                    label = labels.get((name, row["id"]))
                    if label or result.weights:
                        yield from _checks(label, result, f"{library.name}/{name} {row['id']}")


def _rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def _assess(precedent: Analysis, halachot: list[dict[str, Any]], later: Analysis) -> list[policy.Result]:
    key = precedent.caption.keys[0]
    mentions: list[Mention] = []
    asked = {}
    for mention, cut in later.citations:
        is_negative = mention.treatment in NEGATIVE
        keys = (mention.key, *(mention.possible_keys if is_negative or mention.unread else ()))
        if number_of(key) in map(number_of, keys):
            said = Said(cut.proposition, later.text[cut.start : cut.end], " ".join(mention.pinpoint))
            question = Question(len(mentions), "", is_negative, bool(mention.unread) and not is_negative)
            asked[question] = said._replace(sequel=cut.sequel, nearby=cut.nearby, unjudged=cut.unjudged)
            mentions.append(mention)
    rules = [(pk, row["rule_statement"], row["supporting_quote"]) for pk, row in enumerate(halachot)]
    matches = match_precedent(Job(0, "", precedent.text, rules, asked)).matches if asked else {}
    evidence: list[list[policy.LinkEvidence]] = [[] for _ in halachot]
    for question, found in matches.items():
        for match in found:
            held = match.among or range(len(halachot)) if match.halacha_id is None else [match.halacha_id]
            for pk in held:
                evidence[pk].append(_evidence(_ruling(2, later), mentions[question.citation_id], match))
    subject = policy.Subject(_ruling(1, precedent), Status.APPROVED)
    return [policy.assess(subject, links, policy.Thresholds()) for links in evidence]


def _ruling(pk: int, analysis: Analysis) -> policy.Ruling:
    caption = analysis.caption
    return policy.Ruling(pk, caption.keys[0], caption.level, caption.date, litigation=str(pk))


def _evidence(source: policy.Ruling, mention: Mention, match: Match) -> policy.LinkEvidence:
    return policy.LinkEvidence(
        source,
        Treatment.MENTIONED if match.is_touched else mention.treatment,
        voice=mention.voice,
        compare=mention.compare,
        doubtful=mention.doubtful,
        reported=mention.reported,
        overruled_by=mention.overruled_by,
        resolution=Resolution.RESOLVED if mention.key else Resolution.AMBIGUOUS,
        unread=TOUCHED if match.is_touched else mention.unread or "",
        matched=match.halacha_id is not None,
        agrees=match.agrees,
        touched=match.is_touched,
        start=mention.start,
    )


def _checks(label: str | None, result: policy.Result, where: str) -> Iterator[Check]:
    is_held = any(weight.against for weight in result.weights)
    counts = not is_held and any(weight.effect == Effect.COUNTS for weight in result.weights)
    demotes = result.action == "demote"
    if label == "adopts":
        yield Check("adoptions that count", counts, where)
    elif label == "none":
        yield Check("arguments and asides that do not count", not counts, where)
    elif label is None:
        yield Check("rules not discussed that do not count", not counts, where)
    else:
        yield Check("negatives that hold", is_held, where)
    if label == Treatment.OVERRULED:
        yield Check("overrulings that demote or alert", demotes or bool(result.alerts), where)
        yield Check("overrulings that demote", demotes, where)
    elif demotes or label:
        yield Check("other treatments that do not demote", not demotes, where)


def totals(checks: Iterable[Check]) -> dict[str, tuple[int, int]]:
    counted = Counter((check.measure, check.holds) for check in checks)
    measures = sorted({measure for measure, _ in counted})
    return {name: (counted[name, True], counted[name, True] + counted[name, False]) for name in measures}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, default=LIBRARIES, metavar="FOLDER")
    parser.add_argument("--errors", action="store_true", help="list every failed check")
    args = parser.parse_args()
    checks = [check for folder in args.folders for check in checks_of(folder)]
    for measure, (held, total) in totals(checks).items():
        print(f"{measure}: {held} of {total}")
        if args.errors:
            print(*(f"    {one.where}\n" for one in checks if one.measure == measure and not one.holds), sep="", end="")


if __name__ == "__main__":
    main()

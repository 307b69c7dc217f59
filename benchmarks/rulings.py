"""A seeded library of fictional rulings, with the lengths and the citation density of real ones."""

import json
import re
import tomllib
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from pathlib import Path
from random import Random

PHRASES = tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))
SHARES = [way["share"] for way in PHRASES["citing"]]

# Measured on 621 Supreme Court rulings: a mean of 5,700 characters, 5.1 full citations and 1.4 short ones.
MEAN_LENGTH = 5700
LOG_LENGTH = (8.26, 0.88)
CHARACTERS_PER_CITATION = 1100
NOT_STORED = 0.25  # of citations
WORDS = 45_000
SLOT = re.compile(r"\{(w|n|date)\}")


@dataclass(frozen=True)
class Ruling:
    """The nth ruling of every library. Later numbers have later dates."""

    number: int

    @property
    def day(self) -> date:
        return date(2000, 1, 1) + timedelta(self.number // 6)

    @property
    def docket(self) -> str:
        serial, day = 1000 + self.number % 8000, self.day
        return [f'בר"ם {serial}/{day:%y}', f'עמ"נ {serial}-{day:%m-%y}', f"ערר (חיפה) {serial}/{day:%y}"][
            self.number % 3
        ]

    @property
    def name(self) -> str:
        return _word(Random(f"name {self.number}").randrange(WORDS))

    @property
    def respondent(self) -> str:
        return PHRASES["respondent"].format(name=_word(self.number % 120))

    @property
    def citation(self) -> str:
        return f"{self.docket} {self.name} נ' {self.respondent} ({_written(self.day)})"

    @property
    def rules(self) -> list[str]:
        random = Random(f"rules {self.number}")
        return [_filled(rule, random) for rule in random.sample(PHRASES["rules"], 2)]

    def text(self, length: int | None = None) -> str:
        random = Random(f"text {self.number}")
        length = length or int(min(random.lognormvariate(*LOG_LENGTH), 100_000))
        caption = PHRASES["caption"].format(
            court=PHRASES["courts"][self.number % 3],
            docket=self.docket,
            applicant=self.name,
            respondent=self.respondent,
        )
        below = f'עת"ם {10_000 + self.number}-{self.day:%m-%y}'
        opening = PHRASES["opening"].format(below=below, day=_written(self.day - timedelta(90)))
        law = [PHRASES["holding"].format(rule=rule) for rule in self.rules]
        law += [self._citing(random) for _ in range(int(length / CHARACTERS_PER_CITATION + random.random()))]
        room = (length - len(caption + opening + PHRASES["closing"]) - sum(map(len, law))) // 3
        lines, count = [caption, opening], 0
        for part, heading in PHRASES["headings"].items():
            sentences = _filler(part, room, random) + (law if part == "discussion" else [])
            random.shuffle(sentences)
            lines.append(heading)
            for at in range(0, len(sentences), 5):
                count += 1
                lines.append(f"{count}. {' '.join(sentences[at : at + 5])}")
        return "\n".join([*lines, PHRASES["closing"].format(day=_written(self.day))])

    def _citing(self, random: Random) -> str:
        """The nth ruling is cited about 1/n as often as the first, as in real case law."""
        cited = Ruling(int((self.number + 1) ** random.random()) - 1)
        citation = cited.citation
        if random.random() < NOT_STORED or not self.number:
            citation = f"ע\"א {1 + _skewed(9000, random)}/{random.randint(80, 99)} {cited.name} נ' {cited.respondent}"
        [way] = random.choices(PHRASES["citing"], SHARES)
        return _filled(way["text"], random).format(rule=random.choice(cited.rules), cite=citation, name=cited.name)


def write_library(folder: Path, size: int) -> tuple[Path, Path]:
    """Returns the folder of rulings and the file of their halachot."""
    rulings, halachot = folder / "rulings", folder / "halachot.jsonl"
    rulings.mkdir(parents=True)
    # Files do not arrive in the order of their dates, so some citations wait for their target.
    places = Random("order").sample(range(size), size)
    with halachot.open("w", encoding="utf-8") as table:
        for ruling, place in zip(map(Ruling, range(size)), places, strict=True):
            (rulings / f"{place:06}.txt").write_text(ruling.text(), encoding="utf-8")
            for rule in ruling.rules:
                row = {"case": ruling.citation, "rule_statement": rule, "supporting_quote": rule}
                print(json.dumps(row, ensure_ascii=False), file=table)
    return rulings, halachot


def _filler(part: str, length: int, random: Random) -> list[str]:
    sentences = []
    while length > 40:
        sentences.append(_filled(random.choice(PHRASES[part]), random))
        length -= len(sentences[-1]) + 2
    return sentences


def _filled(sentence: str, random: Random) -> str:
    def fill(slot: re.Match[str]) -> str:
        if slot[1] == "w":
            return _word(_skewed(WORDS, random))
        return str(random.randint(2, 900)) if slot[1] == "n" else _written(Ruling(random.randrange(9000)).day)

    return SLOT.sub(fill, sentence)


def _skewed(count: int, random: Random) -> int:
    return int(count ** random.random()) - 1


@cache
def _word(rank: int) -> str:
    random = Random(f"word {rank}")
    return random.choice(PHRASES["patterns"]).format(*random.sample(PHRASES["letters"], 3))


def _written(day: date) -> str:
    return f"{day.day}.{day.month}.{day.year}"

"""Spaces, tabs, line ends, hard wrapping and direction marks change nothing that a document reports."""

import re
import textwrap

from hypothesis import given, settings
from hypothesis import strategies as st

from citations.document import Document
from citations.text.plain import Plain
from citations.treatment import scan

# A fictional ruling.
RULING = """\
ועדת הערר המחוזית
ערר 9002/22
בפני: עו"ד רות אלון, יו"ר; השמאי דן ברוש, חבר
העוררים: פלונים
נגד
המשיבה: הוועדה המקומית
החלטה
היו"ר ר' אלון:
טענות הצדדים
1. העוררים טוענים כי החיוב בהיטל ההשבחה שגוי מיסודו, משום שהדירה שימשה למגוריהם ארבע שנים (ראו: ע"א 9123/10 \
אלמוגן נ' הוועדה המקומית גבעת שלהב (1.2.2012) (להלן: עניין אלמוגן)). עוד נטען כי השומה נערכה באיחור ניכר.
דיון והכרעה
2. הלכה היא כי הפטור נבחן ביום המימוש, ולא ביום שבו אושרה התכנית המשביחה, וכך נפסק לא אחת בבתי המשפט. בעניין אלמוגן \
נקבע כי "הפטור אישי הוא. אין הוא עובר לקונה, ואף לא ליורשיו של בעל המקרקעין" (שם, בפסקה 4).
3. בעניין השיהוי יש לאבחן את בר"ם 9555/11 טלמוני נ' הוועדה המקומית כפר ערבות, שכן שם דובר באיחור של שמונה שנים \
תמימות, ואילו כאן חלפה שנה אחת בלבד. וכך נפסק שם:
ועדה מקומית שהשתהתה שיהוי בלתי סביר בהוצאת השומה אינה זכאית לריבית פיגורים בעד תקופת השיהוי, אף אם לא נגרם נזק.
השמאי ד' ברוש (דעת מיעוט)
4. לו נשמעה דעתי, היה הערר מתקבל במלואו, שכן ההלכה שנקבעה בעניין טלמוני חלה על כל איחור שאין לו הסבר של ממש \
בנסיבות העניין.
הוחלט ברוב דעות, כנגד דעתו החולקת של השמאי ברוש, לדחות את הערר."""


def report(text):
    document = Document(text)

    def said(span):
        return " ".join(Plain(text[span[0] : span[1]]).text.split())

    return {
        "caption": said((0, document.body)),
        "opinions": [(said((each.start, each.end)), each.side) for each in document.opinions],
        "paragraphs": [(said(each), each.number) for each in document.paragraphs],
        "headings": document.headings,
        "quotations": list(map(said, document.quotations)),
        "brackets": list(map(said, document.brackets)),
        "sentences": [
            (
                said(span),
                [list(map(said, run.spans)) for run in document.runs(at)],
                document.part_at(span[1] - 1),
                document.speaker_at(span[1] - 1).voice,
            )
            for at, span in enumerate(document.sentences)
        ],
        "mentions": [(said((each.start, each.end)), each.key, each.voice, each.treatment) for each in scan(text)],
    }


def test_the_ruling_has_a_piece_of_every_kind():
    found = report(RULING)
    assert [number for _, number in found["paragraphs"] if number] == ["1", "2", "3", "4"]
    assert [quotation[:9] for quotation in found["quotations"]] == ['"הפטור אי', "ועדה מקומ"]
    assert {voice for *_, voice in found["sentences"]} == {"court", "party", "dissent"}


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    width=st.none() | st.integers(64, 120),
    line_end=st.sampled_from(["\n", "\r\n", "\r", " \n\t", "\n\u200f"]),
    dice=st.randoms(use_true_random=True),
)
def test_layout_changes_nothing(width, line_end, dice):
    lines = RULING.split("\n")
    if width:
        # Only an empty line can tell a paragraph that fills its last line from one that goes on.
        lines = [piece for line in lines for piece in (*textwrap.wrap(line, width, break_on_hyphens=False), "")]
    text = re.sub(" ", lambda _: dice.choice([" "] * 8 + ["  ", "\t", "\xa0", " \u200f", "\u200e "]), "\n".join(lines))
    text = re.sub(r"\w", lambda letter: letter[0] + "\u200f" * (dice.random() < 0.02), text)
    assert report(text.replace("\n", line_end)) == report(RULING)


def test_a_ruling_wrapped_at_eighty_columns_with_no_empty_lines_reads_the_same():
    assert report("\n".join(textwrap.fill(line, 80) for line in RULING.split("\n"))) == report(RULING)

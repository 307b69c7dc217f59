"""Fictional passages. A citation stands between ⟦ ⟧."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from citations.document import Document
from citations.mentions import Mention
from citations.passages import cut_passages
from citations.terms import Form, Treatment

BURDEN = "הנטל להוכיח את סבירות הפגיעה מוטל על הוועדה"
NOISE = "מטרדי רעש בתקופת העבודות אינם בני פיצוי"


def mention(start, end, key, treatment):
    return Mention(
        start=start, end=end, outer_start=start, outer_end=end, form=Form.SHORT, key=key, treatment=treatment
    )


def cut(marked):
    text, mentions = "", []
    for index, piece in enumerate(re.split("[⟦⟧]", marked)):
        if index % 2:
            mentions.append(mention(len(text), len(text) + len(piece), piece[-4:], Treatment.FOLLOWED))
        text += piece
    return text, cut_passages(Document(text), mentions)


def propositions(marked):
    return [passage.proposition for passage in cut(marked)[1]]


def test_a_bracket_supports_its_own_sentence_and_not_the_one_before():
    assert propositions(f"3. {BURDEN} (⟦עניין אלון⟧). {NOISE} (ראו גם: ⟦עניין אלון⟧).") == [BURDEN, NOISE]


def test_every_citation_of_a_string_has_the_same_proposition():
    assert propositions(f"{BURDEN} (⟦עניין אלון⟧; ⟦עניין ברוש⟧, והאסמכתאות שם).") == [BURDEN, BURDEN]


def test_two_clauses_of_one_sentence_keep_their_own_citations():
    assert propositions(f"{BURDEN} (⟦עניין אלון⟧), ואילו {NOISE} (⟦עניין ברוש⟧).") == [BURDEN, f"ואילו {NOISE}"]


def test_a_clause_that_carries_the_rule_on_includes_its_beginning():
    second = propositions(f"{BURDEN} (⟦עניין אלון⟧), אלא אם התובע הסתיר מסמכים מהותיים (⟦עניין ברוש⟧).")[1]
    assert second == f"{BURDEN}, אלא אם התובע הסתיר מסמכים מהותיים"


def test_a_citation_inside_the_clause_supports_what_follows_it():
    assert propositions(f"{NOISE}. ב⟦עניין אלון⟧ נקבע כי {BURDEN}.") == [f"נקבע כי {BURDEN}."]


def test_a_sentence_that_only_cites_looks_back():
    for citing in "כך נקבע ב⟦עניין אלון⟧.", "ראו ⟦עניין אלון⟧.", "(⟦עניין אלון⟧).", "⟦עניין אלון⟧.":
        [proposition] = propositions(f"{NOISE}. {BURDEN}. {citing} הערר מתקבל.")
        assert proposition.startswith(BURDEN)


def test_a_sentence_that_only_introduces_a_ruling_looks_ahead():
    [proposition] = propositions(f"{NOISE}. הסוגיה נדונה ב⟦עניין אלון⟧. {BURDEN}.")
    assert BURDEN in proposition
    assert NOISE not in proposition


def test_a_quotation_is_taken_whole_whether_it_comes_before_or_after():
    quotation = f'"{BURDEN}. הממ"ד אינו משנה לעניין חישוב השטח"'
    assert propositions(f"{NOISE}. {quotation} (⟦עניין אלון⟧).") == [quotation]
    assert propositions(f"וכך נאמר ב⟦עניין אלון⟧:\n{quotation}.\n{NOISE}.")[0].endswith(f"{quotation}.")


def test_a_text_without_punctuation_gives_a_bounded_passage():
    text, [passage] = cut("מילה " * 3000 + "⟦עניין אלון⟧" + " מילה" * 3000)
    assert "עניין אלון" in text[passage.start : passage.end]
    assert max(passage.end - passage.start, len(passage.proposition)) <= 2000


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*'()".:;\n ', ". ", "ראו ", "4. ", NOISE, "⟦עניין אלון⟧", "⟦שם⟧"]), max_size=14))
def test_every_mention_lies_inside_its_passage(pieces):
    marked = "".join(pieces)
    text, passages = cut(marked)
    for cited, passage in zip(re.findall("⟦(.*?)⟧", marked), passages, strict=True):
        assert cited in text[passage.start : passage.end]


def test_a_long_sentence_that_only_gives_credit_looks_back_but_not_one_that_states_a_rule():
    credit = "כך פסק בית המשפט העליון ב⟦עניין אלון⟧"
    assert propositions(f"{BURDEN}. {credit}, והלכה ותיקה זו מחייבת את כל הוועדות.")[0].startswith(BURDEN)
    assert BURDEN not in propositions(f"{BURDEN}. {credit} כי {NOISE}.")[0]


def test_a_paragraph_number_before_a_citation_is_no_part_of_the_proposition():
    assert propositions(f"נקבע בפסקה 4 ל⟦עניין אלון⟧ כי {BURDEN}.") == [f"נקבע כי {BURDEN}."]

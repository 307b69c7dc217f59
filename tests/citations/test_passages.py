"""Fictional passages. A citation stands between ⟦ ⟧, and a negative one between ⟦! ⟧."""

import re

import pytest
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


def cut(marked, cue=None):
    text, mentions = "", []
    for index, piece in enumerate(re.split("[⟦⟧]", marked)):
        if index % 2:
            treatment = Treatment.OVERRULED if piece.startswith("!") else Treatment.FOLLOWED
            piece = piece.lstrip("!")
            mentions.append(mention(len(text), len(text) + len(piece), piece[-4:], treatment))
        text += piece
    if cue:
        mentions[-1].cue_start = text.index(cue)
    return text, cut_passages(Document(text), mentions)


def propositions(marked, cue=None):
    return [passage.proposition for passage in cut(marked, cue)[1]]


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


def test_a_bare_negative_takes_in_its_neighbours():
    [proposition] = propositions(f"התובע סבור כי {BURDEN}. ⟦!הלכת אלון⟧ אינה חלה כאן. שם הייתה הפגיעה זניחה.")
    assert BURDEN in proposition
    assert "זניחה" in proposition


def test_a_negative_that_goes_on_with_the_one_before_shares_its_rule():
    text = f"התובע סבור כי {BURDEN}. יש לאבחן את הלכת אלון. שם נסלל כביש מהיר סמוך לבתים ישנים בשכונה שקטה."
    spans = [(text.index(words), text.index(words) + len(words)) for words in ("הלכת אלון", "שם")]
    mentions = [mention(start, end, "אלון", Treatment.DISTINGUISHED) for start, end in spans]
    assert BURDEN in cut_passages(Document(text), mentions)[1].proposition


def test_a_negative_never_takes_in_a_rule_that_was_just_adopted():
    text, [_, negative] = cut(f"{BURDEN} (⟦עניין אלון⟧). בשאר הסוגיות אין לנהוג לפי ⟦!עניין אלון⟧.")
    assert BURDEN not in negative.proposition + text[negative.start : negative.end]


def test_a_negative_that_names_its_topic_needs_no_neighbour():
    assert propositions(f"{BURDEN}. בשאלת המטרדים אנו סוטים מ⟦!הלכת אלון⟧.") == ["בשאלת המטרדים אנו סוטים."]


@pytest.mark.parametrize("turn", ["אשר למטרדים,", "לעומת זאת,", "לא כן המטרדים. כאן"])
def test_a_negative_looks_no_further_back_than_a_turn_to_another_matter(turn):
    text, [negative] = cut(f"{BURDEN}. {turn} ⟦!הלכת אלון⟧ מבוטלת.")
    assert BURDEN not in negative.proposition + text[negative.start : negative.end]


def test_a_negative_that_restates_its_rule_needs_no_neighbour():
    [proposition] = propositions(f"⟦!הלכת אלון⟧, שלפיה מטרדים אינם בני פיצוי, בוטלה. {BURDEN}.")
    assert BURDEN not in proposition


def test_the_result_of_the_case_is_not_what_a_negative_is_about():
    text, [negative] = cut("אנו מבטלים את ⟦!הלכת אלון⟧. הערעור מתקבל, והערבות הבנקאית תושב.")
    assert "הערבות" not in negative.proposition + text[negative.start : negative.end]


@pytest.mark.parametrize(("gap", "reaches"), [(" ", True), ("\n3. ", True), ("\n3. חלפו שנים. ", False)])
def test_a_bare_verdict_is_about_the_rule_last_reported_from_that_ruling(gap, reaches):
    text = f"2. בעניין אלון נקבע כי {BURDEN}. הדבר הכביד. הדעות נחלקו.{gap}הלכת אלון מבוטלת."
    report, verdict = text.index("עניין אלון"), text.index("הלכת אלון")
    mentions = [
        mention(report, report + len("עניין אלון"), "אלון", Treatment.MENTIONED),
        mention(verdict, verdict + len("הלכת אלון"), "אלון", Treatment.OVERRULED),
    ]
    assert (BURDEN in cut_passages(Document(text), mentions)[1].proposition) == reaches


def test_a_rule_that_is_left_standing_is_no_part_of_a_negative():
    [proposition] = propositions(f"⟦!הלכת אלון⟧, שלפיה {NOISE}, מבוטלת; הקביעה בדבר נטל ההוכחה בעינה עומדת.")
    assert NOISE in proposition
    assert "נטל" not in proposition


def test_a_later_verdict_on_another_topic_is_what_the_negative_is_about():
    marked = f"ב⟦!עניין אלון⟧ נקבע כי {BURDEN}. אולם הקביעה בדבר המטרדים שגויה."
    assert propositions(marked, cue="שגויה") == ["אולם הקביעה בדבר המטרדים שגויה."]


def test_the_context_reaches_the_cue_and_stops_at_the_paragraph():
    paragraph = f"2. ב⟦!עניין אלון⟧ נקבע כי {BURDEN}. חלפו שנים. הדעות נחלקו. הלכה זו מבוטלת."
    text, [passage] = cut(f"1. {NOISE}.\n{paragraph}\n3. הערעור מתקבל.", cue="מבוטלת")
    assert text[passage.start : passage.end] == re.sub("[⟦⟧!]", "", paragraph)


def test_a_text_without_punctuation_gives_a_bounded_passage():
    text, [passage] = cut("מילה " * 3000 + "⟦עניין אלון⟧" + " מילה" * 3000)
    assert "עניין אלון" in text[passage.start : passage.end]
    assert max(passage.end - passage.start, len(passage.proposition)) <= 2000


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*'()".:;\n ', ". ", "ראו ", "4. ", NOISE, "⟦עניין אלון⟧", "⟦!שם⟧"]), max_size=14))
def test_every_mention_lies_inside_its_passage(pieces):
    marked = "".join(pieces)
    text, passages = cut(marked)
    for cited, passage in zip(re.findall("⟦!?(.*?)⟧", marked), passages, strict=True):
        assert cited in text[passage.start : passage.end]


def test_a_long_sentence_that_only_gives_credit_looks_back_but_not_one_that_states_a_rule():
    credit = "כך פסק בית המשפט העליון ב⟦עניין אלון⟧"
    assert propositions(f"{BURDEN}. {credit}, והלכה ותיקה זו מחייבת את כל הוועדות.")[0].startswith(BURDEN)
    assert BURDEN not in propositions(f"{BURDEN}. {credit} כי {NOISE}.")[0]


def test_a_paragraph_number_before_a_citation_is_no_part_of_the_proposition():
    assert propositions(f"נקבע בפסקה 4 ל⟦עניין אלון⟧ כי {BURDEN}.") == [f"נקבע כי {BURDEN}."]


@pytest.mark.parametrize(
    ("report_ends", "between", "reaches"),
    [
        ("", "חלפו שנים. הדעות נחלקו.", True),
        (", וכך ננהג", "חלפו שנים. הדעות נחלקו.", False),
        ("", "אשר לאגרה, חלפו שנים.", False),
        ("", "הדעות נחלקו ב⟦עניין ברוש⟧.", False),
    ],
)
def test_the_context_of_a_bare_overruling_reaches_back_through_its_discussion(report_ends, between, reaches):
    text, passages = cut(
        f"2. ב⟦עניין אלון⟧ נקבע כי {BURDEN}{report_ends}.\n3. {between}\n4. שקלנו. ⟦!הלכת אלון⟧ מבוטלת."
    )
    assert (BURDEN in text[passages[-1].start : passages[-1].end]) == reaches


@pytest.mark.parametrize("verdict", ["אינה יכולה להישאר על כנה", "מבוטלת, ויתר הקביעות בעינן", "שוב אינה עומדת בעינה"])
def test_a_rule_that_cannot_stand_is_not_taken_for_one_left_standing(verdict):
    assert NOISE in propositions(f"⟦!הלכת אלון⟧, שלפיה {NOISE}, {verdict}.")[0]

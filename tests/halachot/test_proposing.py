"""Every ruling here is fictional."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from halachot.matching.own_words import is_in_own_words
from halachot.pointers import parse_pointer_claims, verify
from halachot.proposing import ProposalRole, RulingEvidence, RulingProse, propose
from halachot.proposing.reading import ProposingJob, read_ruling
from tests.library import ruling_text

CAPTION = """ועדת הערר לתכנון ולבנייה מחוז הצפון
ערר (צפון) 7001/22
העוררת: נטע ברושי
נגד
המשיבה: הוועדה המקומית עמק הדולב
החלטה
1. העוררת הגישה בקשה להיתר לבריכת שחייה, והמשיבה דחתה אותה ביום 3.1.2022.
דיון והכרעה
"""
RULE = "ועדה מקומית אינה רשאית להתנות היתר בנייה בתשלום שאין לו מקור בחוק"
CITE = "עע\"מ 7100/14 גפני נ' עיריית נווה חרוב (2.3.2016)"


def ruling(*paragraphs):
    return RulingProse(CAPTION + "".join(f"{n}. {text}\n" for n, text in enumerate(paragraphs, 2)))


def quoted_passages(prose, passages):
    return [(proposal, list(proposal.quoted_by)) for proposal in propose(prose, passages) if proposal.quoted_by]


def rules(*paragraphs):
    return [proposal.rule_statement for proposal in propose(ruling(*paragraphs))]


def test_a_proposal_has_its_verbatim_quote_its_paragraph_and_the_ruling_that_it_follows():
    prose = ruling(f'הלכה היא כי {RULE} (ראו {CITE}). בענייננו נדרשה העוררת לשלם 9,000 ש"ח.')
    [proposal] = propose(prose)
    assert proposal.quote == prose.text[proposal.start : proposal.end] == f"הלכה היא כי {RULE}"
    assert (proposal.paragraph, proposal.role, proposal.authorities) == ("2", ProposalRole.HOLDING, ("עעמ|7100-14",))


@pytest.mark.parametrize(
    "wording",
    [
        f"{RULE}.",
        f"כידוע, {RULE}.",
        f"זאת ועוד, כבר נפסק לא אחת כי {RULE} ({CITE}).",
        f'ב{CITE} נקבע כי "{RULE}".',
        f"כפי שנפסק ב{CITE}, {RULE}.",
        f"כפי שנקבע, לא אחת, {RULE}.",
        f"{RULE}. ראו {CITE}.",
        f"על פי {CITE}, {RULE}.",
        f"ב{CITE} כתבה השופטת ר' בדויה כי {RULE}.",
        f"עוד אני קובעת כי {RULE}.",
        f"{RULE}, ולכן התרנו את הגשת הערר באיחור.",
    ],
)
def test_the_rule_is_the_quote_without_its_lead_in_and_citations(wording):
    assert rules(wording) == [f"{RULE}."]


@pytest.mark.parametrize("opening", ["ככלל, ", "אין לומר כי ", "ספק אם נפסק כי ", "לא נקבע כי ", "בדרך כלל "])
def test_words_that_limit_doubt_or_deny_a_rule_are_never_dropped(opening):
    assert rules(f"{opening}{RULE}.") in ([], [f"{opening}{RULE}."])


def test_a_bracket_that_qualifies_the_rule_stays_in_it():
    assert rules(f"כידוע, {RULE} (למעט אגרה).") == [f"{RULE} (למעט אגרה)."]


def test_an_exception_in_the_next_sentence_stays_with_its_rule():
    exception = "עם זאת, היא רשאית לדרוש ערבות כאשר התכנית מורה כך"
    assert rules(f"כידוע, {RULE}. {exception}.") == [f"{RULE}. {exception}."]


@pytest.mark.parametrize("leaning", ["ככלל, פגם זה אינו מצדיק את דחייתה על הסף", "כידוע, היא תידחה רק כאשר נגרם נזק"])
def test_a_rule_takes_in_the_sentence_that_it_leans_on_and_is_dropped_without_one(leaning):
    both = f"יש שהתנגדות מוגשת בלא תצהיר. {leaning}."
    assert rules(f"אכן, {both}") == [both]
    assert rules(f"{leaning}.") == []


def test_settled_law_that_leans_on_the_case_is_proposed_with_a_fault_that_keeps_it_for_her():
    both = "ההתנגדות הוגשה בלא תצהיר. ככלל, פגם זה אינו מצדיק את דחייתה על הסף."
    [(proposal, wording)] = read_ruling(ProposingJob(ruling(both).text, {}))
    assert (proposal.rule_statement, proposal.role, wording.quote_fault) == (both, ProposalRole.APPLICATION, "facts")


def test_a_finding_that_leans_on_the_case_is_not_proposed():
    assert rules("ההתנגדות הוגשה בלא תצהיר. פגם זה אינו מצדיק את דחייתה על הסף.") == []


@pytest.mark.parametrize(
    "sentence",
    [
        "כידוע, אין ועדת ערר נוהגת לשוב ולבחון מחדש, בלא עילה של ממש, שומות מעין אלה.",
        "כידוע, בשלב השני יש לבחון את התאמת ההיתר לתכנית.",
        "כידוע, אין בהפקדתה כדי למנוע מתן היתר בנייה לפי תכנית תקפה.",
        f"כידוע, {RULE} (למעט אגרה.",
        f"כידוע, {RULE}, ושנית, יש לשמוע את המתנגדים.",
        "כידוע, גם אם היטל השבחה הוא תשלום חובה מעין מס.",
        f"הטעמים שביסוד {CITE} אינם חלים על היתר בנייה לפי תכנית מפורטת.",
        "שימוש אסור במבנה לפי סעיף 2; בנייה בלא היתר תקף לפי סעיף 7; הפרת צו לפי סעיפים 11 ו-14.",
        "כידוע, אין להרחיב את חלופות הסעיף אל מעבר ללשונן.",
    ],
)
def test_what_points_outside_itself_breaks_off_or_only_comments_is_not_proposed(sentence):
    assert rules(sentence) == []


def test_a_sentence_that_goes_on_from_a_rule_is_not_joined_to_it():
    assert rules(f"{RULE}. ככלל, איסור זה חל גם על תשלום בהסכמה (ראו {CITE}).") == [f"{RULE}."]


def test_a_condition_in_the_next_sentence_stays_with_its_rule():
    both = f"{RULE}. זאת, כאשר אין הסכם פיתוח."
    assert rules(both) == [both]


def test_with_no_backing_a_rule_about_a_permit_is_proposed_and_a_word_about_the_permit_is_not():
    rule = "היתר שניתן בטעות יבוטל לאחר שיישמעו כל הנוגעים בדבר"
    assert rules(f"{rule}.") == [f"{rule}."]
    assert rules("ההיתר שניתן בטעות יבוטל לאחר שיישמעו כל הנוגעים בדבר.") == []


def test_an_order_after_the_result_is_no_rule():
    order = "אם לא ישולם ההיטל במועדו, יישא החוב ריבית."
    assert rules(order) == [order]
    assert rules("ביקרנו במקום. " * 40, "הערר נדחה.", order) == []


@pytest.mark.parametrize(
    "paragraph",
    [
        f"הלכה היא כי {RULE}, ולפיכך דין הערר להתקבל.",
        f"כאמור, {RULE}, והמשיבה לא הצביעה על מקור כזה.",
        f"העוררת שילמה בלא מחאה, ואולם {RULE}.",
        f"הערר מתקבל נוכח ההלכה לפיה {RULE}.",
        f"הלכה היא ש{RULE}.",
        f"הערר מתקבל. זאת, משום ש{RULE}.",
        f"{RULE} ({CITE}) ובענייננו אין מקור כזה.",
        f"אשר לטענת הקיזוז שלפנינו, יש להזכיר את ההלכה, לפיה {RULE}.",
    ],
)
def test_the_case_and_the_result_are_cut_off_the_rule_and_off_its_quote(paragraph):
    [proposal] = propose(ruling(paragraph))
    assert proposal.rule_statement == f"{RULE}."
    assert is_in_own_words(proposal.rule_statement, proposal.quote)


def test_words_that_bound_a_rule_to_a_field_are_not_cut_off():
    bounded = f"בתחום שמורות הטבע נפסק כי {RULE}."
    assert rules(bounded) == [bounded]


def test_two_rules_that_a_semicolon_joins_are_split_but_two_limbs_of_one_are_not():
    other = "הקלה תינתן רק כאשר יש לה הצדקה תכנונית"
    assert rules(f"הלכה היא כי {RULE}; {other}.") == [f"{RULE}.", f"{other}."]
    assert len(rules(f"הלכה היא כי {other}; או כאשר יש לתקן בה טעות שנפלה בתכנית.")) == 1


def test_a_sentence_too_long_to_be_one_rule_is_not_proposed():
    assert rules(f"כידוע, {RULE}, {'לרבות אגרת מים או ביוב, ' * 20}וכיוצא בהן.") == []


def test_a_rule_that_the_decision_reports_and_then_departs_from_is_not_proposed():
    reported = f"ב{CITE} נקבע כי {RULE}."
    assert rules(reported, "הלכה זו מקובלת עלינו.") == [f"{RULE}."]
    assert rules(reported, "איננו מסכימים עם הלכה זו, והחלטנו לסטות ממנה.") == []


def test_a_quotation_is_proposed_from_a_ruling_and_not_from_a_contract():
    assert rules(f'וכך נאמר ב{CITE}: "{RULE}".') == [f"{RULE}."]
    assert rules(f'בחוזה כתוב: "{RULE}".') == []


def test_two_rules_in_a_paragraph_are_two_proposals():
    other = "הקלה תינתן רק כאשר יש לה הצדקה תכנונית שאינה נסיבה אישית"
    assert rules(f"כידוע, {RULE}. הלכה היא כי {other}.") == [f"{RULE}.", f"{other}."]


@pytest.mark.parametrize(
    "paragraph",
    [
        "העוררת רכשה את המגרש ביום 4.5.2019, והיא אינה מתגוררת בו אלא בקיץ בלבד.",
        f"לטענת העוררת, הלכה היא כי {RULE} ({CITE}).",
        f"האם {RULE}?",
        f"הבקשה אינה מגלה הצדקה תכנונית, אשר רק בהתקיימה תינתן הקלה (ראו {CITE}).",
        "אשר על כן, הערר מתקבל, והמשיבה אינה רשאית לגבות דבר אלא אם תוציא שומה.",
        'סעיף 9 לחוק קובע כדלקמן: "לא יינתן היתר אלא אם הוגשה בקשה בכתב לרשות הרישוי".',
        f"החלטנו לסטות מההלכה שנקבעה ב{CITE}, שלפיה {RULE}.",
    ],
)
def test_facts_arguments_questions_results_statutes_and_rejected_rules_are_not_proposed(paragraph):
    assert rules(paragraph) == []


def test_the_instance_below_is_not_proposed():
    text = ruling_text('בר"ם 7002/22', f"בית המשפט המחוזי קבע כי {RULE} ({CITE}).", "דין הבקשה להידחות.")
    assert propose(RulingProse(text)) == []


@pytest.mark.parametrize(
    ("closing", "proposed"), [("ברוב דעות, כנגד דעתו החולקת של השופט ב' אלמוני", 0), ("פה אחד", 1)]
)
def test_a_dissent_is_not_proposed_and_a_concurrence_is(closing, proposed):
    opinions = f"השופטת ר' בדויה:\n1. דין הערעור להידחות.\nהשופט ב' אלמוני:\n1. הלכה היא כי {RULE}.\n"
    text = f'בבית המשפט העליון\nעע"מ 7003/22\nפסק דין\n{opinions}הוחלט {closing}, לדחות את הערעור.'
    assert len(propose(RulingProse(text))) == proposed


def test_the_signatures_and_the_footer_are_not_proposed():
    assert rules("הערר נדחה.\nניתנה היום, 1.2.2023.\nעותק אינו מחייב אלא אם הוא חתום ביד המזכירה.") == []


def test_a_rules_reason_is_no_second_rule():
    assert rules(f"{RULE}. אחרת יהיה כוח התכנון כלי לגביית מסים.") == [f"{RULE}."]


def test_a_supposed_past_is_not_a_fact():
    rule = "שומה בטלה כאשר הוגש מסמך מצד אחד בלבד, והיא אינה מחייבת בהיטל"
    assert rules(f"{rule}.") == [f"{rule}."]
    assert rules("הוגש מסמך מצד אחד בלבד, והשומה אינה מזכירה אותו.") == []


@pytest.mark.parametrize(
    ("paragraph", "role"),
    [
        (f"למעלה מן הצורך נעיר כי {RULE}.", ProposalRole.OBITER),
        ("כידוע, הארכת מועד להגשת ערר תינתן רק מטעם מיוחד שיירשם.", ProposalRole.PROCEDURAL),
        ("כידוע, יש לפרש הוראת פטור לפי תכליתה ולא לפי לשונה בלבד.", ProposalRole.INTERPRETIVE),
    ],
)
def test_the_role_follows_from_the_wording(paragraph, role):
    assert [proposal.role for proposal in propose(ruling(paragraph))] == [role]


PLAIN = "גדר חיה שגובהה עולה על קומת אדם דומה לקיר לכל דבר ועניין בקווי הבניין"


def test_a_passage_that_later_rulings_quote_comes_whole_with_those_that_quote_it():
    passages = {
        1: f'שם נאמר כי "{PLAIN}".',
        2: 'נפסק ש"גדר חיה שגובהה עולה על קומת אדם דומה לקיר לכל דבר".',
        3: "גדר חיה שגובהה עולה על מטר נדונה שם.",
    }
    [(proposal, quoting)] = quoted_passages(ruling(f"ביקרנו במקום. {PLAIN}. כך גם כאן."), passages)
    assert (proposal.quote, proposal.paragraph, quoting) == (f"{PLAIN}.", "2", [1, 2])


@pytest.mark.parametrize("paragraph", [f"העוררת טוענת כי {PLAIN}.", f'סעיף 4 לתקנות קובע כי "{PLAIN}".'])
def test_a_quoted_argument_or_statute_is_not_a_halacha(paragraph):
    assert quoted_passages(ruling(paragraph), {1: PLAIN}) == []


def test_a_stock_phrase_of_case_history_is_not_a_halacha():
    history = "המבקש הגיש ערעור על פסק דינו של בית המשפט המחוזי אשר ניתן ביום 1.2.2020"
    assert quoted_passages(ruling(f"{history}."), {1: history}) == []


@pytest.mark.parametrize("opening", ["דיון והכרעה 2. ", "2. לעניין התשלום. (א) "])
def test_a_heading_and_a_number_stay_out_of_the_quote_in_a_text_of_one_line(opening):
    [proposal] = propose(RulingProse(f"1. לפנינו ערר. {opening}כידוע, {RULE}."))
    assert (proposal.quote, proposal.paragraph) == (f"כידוע, {RULE}.", "2")


@pytest.mark.parametrize("line_break", [" ", "\n"])
def test_a_heading_that_a_later_ruling_shares_stays_out_of_the_quoted_passage(line_break):
    shared = line_break.join(["דיון והכרעה", f"2. כידוע, {RULE}.", "סוף דבר"])
    prose = RulingProse(line_break.join(["1. לפנינו ערר.", shared, "3. הערר נדחה."]))
    [(proposal, _)] = quoted_passages(prose, {1: shared})
    assert (proposal.quote, proposal.rule_statement, proposal.paragraph) == (f"כידוע, {RULE}.", f"{RULE}.", "2")


def test_a_heading_stays_out_even_where_the_count_of_paragraphs_breaks_off():
    shared = f"דיון והכרעה 9. כידוע, {RULE}."
    [(proposal, _)] = quoted_passages(RulingProse(f"1. לפנינו ערר. {shared}"), {1: shared})
    assert proposal.quote == f"כידוע, {RULE}."


def test_a_heading_is_no_part_of_the_statement_before_it():
    assert rules(f"כידוע, {RULE} ({CITE}).\nבטרם סיום", "הערר נדחה.") == [f"{RULE}."]


def test_the_name_of_an_opinions_writer_stays_out_of_the_quote():
    opinions = f"השופטת ר' בדויה:\n1. דין הערעור להידחות.\nהשופט ב' אלמוני:\nכידוע, {RULE}.\n"
    [proposal] = propose(RulingProse(f'בבית המשפט העליון\nעע"מ 7003/22\nפסק דין\n{opinions}'))
    assert (proposal.quote, proposal.rule_statement) == (f"כידוע, {RULE}.", f"{RULE}.")


def test_the_evidence_pack_leaves_out_the_caption_and_cuts_long_paragraphs_between_sentences():
    evidence = RulingEvidence(ruling(f"{PLAIN}. " * 400))
    texts = [item.text for item in evidence.pack]
    assert texts[0].startswith("העוררת הגישה")
    assert max(map(len, texts)) <= 1500
    assert sum(text.count(PLAIN) for text in texts) == 400
    assert len(evidence.questions()) > 1
    assert "\n".join(evidence.questions()) == evidence.pack.render()


def test_of_paragraphs_that_stand_apart_the_quote_is_the_one_that_states_the_rule():
    evidence = RulingEvidence(ruling(f"{PLAIN}.", "ביקרנו במקום.", f"{RULE}."))
    [verified] = verify(parse_pointer_claims(f"{RULE} [E3, E5]"), evidence.pack).claims
    assert evidence.proposal(verified).quote == f"{RULE}."


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from([RULE, CITE, "כידוע, ", "הלכה היא כי ", ". ", *'()":\n', "2. "])).map("".join))
def test_any_text_gives_verbatim_quotes_that_do_not_overlap(text):
    prose, end = RulingProse(text), 0
    for proposal in propose(prose):
        assert end <= proposal.start < proposal.end
        assert proposal.quote == text[proposal.start : proposal.end]
        assert any(map(str.isalpha, proposal.rule_statement))
        end = proposal.end
    assert all(item.text in text for item in RulingEvidence(prose).pack)

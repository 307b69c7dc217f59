from django.utils.html import escape

from tests.pages import MARKUP, furnish, pages


def test_markup_in_a_ruling_its_parties_or_its_file_name_is_text_on_every_page(client, chair, staff):
    records = furnish(chair, staff)
    client.force_login(chair)
    shown = {}
    for name, url in set(pages(records)):
        for query in ({}, {"q": MARKUP, "tab": "all"}, {"q": "הגג"}):
            response = client.get(url, query)
            if response.status_code == 200 and "html" in response["Content-Type"]:
                shown[name] = shown.get(name, "") + response.text
            else:
                break
    assert not [name for name, html in shown.items() if "<img src=x" in html or "<script>alert" in html]
    assert {name for name, html in shown.items() if escape(MARKUP) in html} >= {
        *("citations_caselaw_changelist", "citations_caselaw_change", "citations_caselaw_details"),
        *("citations_citation_change", "halachot_edit_change", "halachot_rebuildrun_change"),
        *("halachot_halacha_change", "halachot_halacha_history", "halachot_reviewevent_change"),
    }

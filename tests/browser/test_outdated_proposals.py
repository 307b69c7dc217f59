from playwright.sync_api import expect

from citations.services import jobs
from tests.halachot.test_outdated_proposals import FINDINGS, earlier_proposal
from tests.library import CASE, add_ruling, fresh


def test_outdated_proposals_are_rejected_in_one_step_from_the_queue(chair_page, axe, transactional_db):
    ruling = add_ruling(CASE, *(f"{finding}." for finding in FINDINGS))
    proposals = [earlier_proposal(ruling, finding) for finding in FINDINGS]
    chair_page.goto("/admin/halachot/halacha/")
    chair_page.locator("a[href$='outdated/']").click()
    chair_page.locator("#live .btn.primary").click()
    expect(chair_page.locator("[data-live]")).to_be_visible()
    while jobs.run_next("test"):
        pass
    expect(chair_page.locator("ul.halachot li")).to_have_count(len(FINDINGS), timeout=15_000)
    assert not axe(chair_page)
    with chair_page.expect_navigation():
        chair_page.locator("#live .btn.primary").click()
    assert {fresh(each).review_status for each in proposals} == {"rejected"}

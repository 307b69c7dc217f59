"""Pending halachot from pointer lines, which a person pastes or the language model writes."""

from citations.errors import InputError, gettext_noop
from citations.models import CaseLaw
from citations.second_reader.language_model import question_digest, required_model
from citations.services.locking import rulings_lock
from halachot.models import Halacha, PointerAnswer, PointerLine
from halachot.pointers import EvidencePack, VerifiedClaim, check_size, parse_pointer_claims, verify
from halachot.proposing import INSTRUCTIONS, Proposal, RulingEvidence
from halachot.proposing.pointed import NO_RULE
from halachot.services.proposing.from_text import read_prose
from halachot.services.proposing.shelf import Shelf

MOST_CHARACTERS = 100_000
MOST_LINES = 500


def evidence_pack(ruling: CaseLaw) -> EvidencePack:
    """The ruling's paragraphs, numbered for whoever writes the lines."""
    return RulingEvidence(read_prose(ruling)).pack


def propose_from_lines(ruling: CaseLaw, lines: str, actor_name: str, pack_digest: str = "") -> PointerAnswer:
    """Each of the answer's `lines` has its `result`, `explanations` and `halacha`.

    A form passes the `digest` of the pack that it showed, so that lines written against another numbering are refused.
    """
    evidence = RulingEvidence(read_prose(ruling))
    if pack_digest and pack_digest != evidence.pack.digest:
        raise InputError(gettext_noop("The paragraphs have been numbered anew. Check the pointers and send again."))
    check_size(lines, MOST_LINES, MOST_CHARACTERS)
    if not parse_pointer_claims(lines):
        raise InputError(gettext_noop("Write a rule on each line, and end it with a tag such as [E1]."))
    return _store(PointerAnswer(ruling=ruling, author=actor_name, raw_text=lines), evidence, actor_name)


def propose_with_model(ruling: CaseLaw, actor_name: str) -> tuple[PointerAnswer, bool]:
    """The model's answer, and whether it is new: the same question is never put twice.

    Call it outside any transaction. It raises ModelError, an InputError, and then nothing is stored.
    """
    model = required_model()
    evidence = RulingEvidence(read_prose(ruling))
    digest = question_digest(model.name, INSTRUCTIONS, evidence.pack.digest)
    if earlier := ruling.pointer_answers.filter(question_digest=digest).first():
        return earlier, False
    replies = [model.ask(INSTRUCTIONS, question) for question in evidence.questions(model.room(INSTRUCTIONS))]
    lines = "\n".join(reply for reply in replies if reply.rstrip(".") != NO_RULE)
    check_size(lines, MOST_LINES, MOST_CHARACTERS)
    answer = PointerAnswer(ruling=ruling, author=model.name, by_model=True, question_digest=digest, raw_text=lines)
    return _store(answer, evidence, actor_name), True


def _store(answer: PointerAnswer, evidence: RulingEvidence, actor_name: str) -> PointerAnswer:
    answer.raw_text = answer.raw_text.replace("\0", "")
    verification = verify(parse_pointer_claims(answer.raw_text), evidence.pack)
    answer.verdict = verification.verdict.value
    with rulings_lock([answer.ruling_id]):
        answer.save()
        shelf = Shelf(answer.ruling, actor_name)
        for verified in verification.claims:
            result, halacha = _settle(verified, evidence, shelf, answer.by_model)
            answer.lines.create(
                raw_line=verified.claim.raw_line,
                claim_text=verified.claim.claim_text,
                evidence_ids=verified.evidence_ids,
                faults=[[fault.code.value, fault.detail] for fault in verified.faults],
                result=result,
                halacha=halacha,
            )
    return answer


def _settle(
    verified: VerifiedClaim, evidence: RulingEvidence, shelf: Shelf, by_model: bool
) -> tuple[PointerLine.Result, Halacha | None]:
    if not verified.holds:
        return PointerLine.Result.FAULTY, None
    if not (proposal := evidence.proposal(verified)):
        return PointerLine.Result.NOT_OWN, None
    if duplicate := shelf.alike(proposal) or (_earlier_on_passage(shelf, proposal) if by_model else None):
        return PointerLine.Result.DUPLICATE, duplicate
    return PointerLine.Result.PROPOSED, shelf.add(proposal, Halacha.Origin.POINTERS)


def _earlier_on_passage(shelf: Shelf, proposal: Proposal) -> Halacha | None:
    """A person may mean a second rule in a paragraph that has one. A model's is more likely the first, reworded."""
    return next((halacha for halacha in shelf.overlapping(proposal) if halacha not in shelf.added), None)

"""Words for what checking a record found, and for how lucky each side was."""

from collections.abc import Sequence

from msgspec import Struct

from domain.audit.luck import FEWEST_DICE, Luck
from domain.model.state import Match
from domain.record.findings import Aspect, Finding, Note, Status, unaudited
from domain.text.narration.names import Names
from domain.text.narration.terms import Terms


class ToldFinding(Struct, frozen=True):
    aspect: Aspect
    status: Status
    note: Note
    seq: int | None
    text: str


def tell_finding(terms: Terms, finding: Finding, match: Match | None = None) -> ToldFinding:
    """With no `match`, people go by their ids."""
    details, names = finding.details, Names(terms, match)
    values = {"seq": finding.seq, **details}
    values |= {role: names.person(str(details[role])) for role in ("author", "former") if role in details}
    if "issued_by" in details:
        values["issuer"] = names.issuer(str(details["issued_by"]))
    if "sides" in details:
        values["sides"] = terms.together(
            [terms.say(f"side.{side}") for side in str(details["sides"]).split()]
        )
    text = terms.say(f"finding.{finding.note}", values)
    return ToldFinding(finding.aspect, finding.status, finding.note, finding.seq, text)


def conclusion(terms: Terms, findings: Sequence[Finding]) -> str:
    failures = [finding for finding in findings if finding.status is Status.FAILED]
    if failures:
        first = min((failure.seq for failure in failures if failure.seq is not None), default=None)
        return terms.say("conclusion.inconsistent", {"seq": first})
    if unaudited(findings):
        return terms.say("conclusion.unaudited")
    left = dict.fromkeys(finding.aspect for finding in findings if finding.status is Status.UNCHECKED)
    if not left:
        return terms.say("conclusion.proved")
    aspects = terms.listed(terms.say(f"aspect.{aspect}").lower() for aspect in left)
    return terms.say("conclusion.consistent", {"aspects": aspects})


def tell_luck(terms: Terms, luck: Luck) -> str:
    side, dice = luck.side, sum(luck.faces)
    if not dice:
        return terms.say("luck.no_dice", {"side": side})
    sentences = []
    if luck.successes_chance is not None:
        tally = {"successes": luck.successes, "checks": luck.checks, "expected": f"{luck.expected:.1f}"}
        sentences += [
            terms.say("luck.checks", {"side": side, **tally}),
            _strays(terms, luck.successes_chance),
        ]
    faces = terms.listed(map(str, luck.faces))
    sentences.append(terms.say("luck.faces", {"side": side, "dice": dice, "faces": faces}))
    if luck.faces_chance is None:
        sentences.append(terms.say("luck.too_few_faces", {"fewest": FEWEST_DICE}))
    else:
        sentences.append(_strays(terms, luck.faces_chance))
    return terms.paragraph([*sentences, terms.say(f"luck.{luck.rarity}")])


def _strays(terms: Terms, chance: float) -> str:
    if chance >= 0.1:
        how_often = terms.say("luck.often", {"percent": round(100 * chance)})
    elif chance >= 1e-6:
        how_often = terms.say("luck.seldom", {"times": f"{round(1 / chance):,}"})
    else:
        how_often = terms.say("luck.hardly_ever")
    return terms.say("luck.strays", {"how_often": how_often})

"""Checking who vouches for a record: its own receipt, a trusted key, and receipts from earlier."""

from collections.abc import Sequence

from domain.record.findings import Aspect, Finding, Note, failed, unchecked, verified
from domain.record.lines import Recorded
from domain.record.links import Chain, Link
from domain.record.receipt import Receipt

_ASPECT = Aspect.SIGNATURE
_ADOPTIONS = ("match_adopted", "tournament_adopted")


def check_signature(record_id: str, chain: Chain, key: str | None, held: Sequence[Receipt]) -> list[Finding]:
    """Anyone can sign with a key of their own, so only `key` or a `held` receipt proves origin."""
    own = chain.receipt
    faults = [fault_against(receipt, record_id, chain.links) for receipt in sorted(held, key=lambda r: r.seq)]
    if own is not None:
        faults.append(fault_against(own, record_id, chain.links))
        if own.seq < len(chain.links):
            faults.append(failed(_ASPECT, Note.BEYOND_THE_SIGNATURE, own.seq + 1))
        # A match that has changed servers leaves its players with receipts under more than one key.
        trusted = key or (max(held, key=lambda r: r.seq).key if held else own.key)
        if own.key != trusted:
            faults.append(failed(_ASPECT, Note.OTHER_KEY, None, due=trusted, found=own.key))
    elif key is not None or held:
        faults.append(failed(_ASPECT, Note.SIGNATURE_MISSING, None))
    if (fault := next(filter(None, faults), None)) is not None:
        return [fault]

    if own is None:
        return [unchecked(_ASPECT, Note.UNSIGNED)]
    if key is None and not held:
        return [unchecked(_ASPECT, Note.SIGNER_UNKNOWN, key=own.key), *_unwitnessed(chain)]
    findings = [verified(_ASPECT, Note.SIGNED_BY_KEY, key=own.key)]
    if held:
        findings.append(verified(_ASPECT, Note.RECEIPTS_HOLD, through=max(receipt.seq for receipt in held)))
    return [*findings, *_unwitnessed(chain)]


def _unwitnessed(chain: Chain) -> list[Finding]:
    """A hash covers all that went before it, but a server that adopted a record was only told of that."""
    before = [count for count, link in enumerate(chain.links) if link.type in _ADOPTIONS]
    return [unchecked(_ASPECT, Note.NOT_WITNESSED, through=before[-1])] if before else []


def fault_against(receipt: Receipt, record_id: str, lines: Sequence[Link | Recorded]) -> Finding | None:
    if not receipt.is_genuine:
        return failed(_ASPECT, Note.SIGNATURE_FORGED, None, through=receipt.seq)
    if receipt.match != record_id:
        return failed(_ASPECT, Note.OTHER_MATCH, None, due=receipt.match, found=record_id)
    if receipt.seq > len(lines):
        return failed(_ASPECT, Note.CUT_SHORT, len(lines) + 1, through=receipt.seq)
    if lines[receipt.seq - 1].hash != receipt.hash:
        return failed(_ASPECT, Note.REWRITTEN, receipt.seq)
    return None

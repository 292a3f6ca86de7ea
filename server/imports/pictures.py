"""Checking an archive's pictures against a record's hashes, and its portraits against the record's units."""

from collections.abc import Collection, Iterator, Mapping

from domain.model.vocabulary import Translated
from server.files.pictures import digest_of, is_fit_portrait, is_fit_to_serve
from server.imports.archive import Member, worded


def picture_faults(
    pictures: Mapping[str, Member], named: Collection[str]
) -> Iterator[tuple[str, Translated]]:
    """A picture that is named and missing is no fault, as the organiser may have removed it."""
    for digest, member in pictures.items():
        if digest not in named:
            yield member.label, worded("picture_unnamed")
        elif digest_of(content := member.read()) != digest:
            yield member.label, worded("picture_changed")
        elif not is_fit_to_serve(content):
            yield member.label, worded("picture_unfit")


def portrait_faults(
    portraits: Mapping[str, Member], units: Collection[str]
) -> Iterator[tuple[str, Translated]]:
    for unit, member in portraits.items():
        if unit not in units:
            yield member.label, worded("portrait_no_unit")
        elif not is_fit_portrait(member.read()):
            yield member.label, worded("picture_unfit")

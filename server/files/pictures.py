"""Turns a person's photograph into the one form that is kept: a small, upright JPEG with no metadata."""

import hashlib
import struct
from io import BytesIO
from typing import Final

from PIL import ExifTags, Image, ImageOps

from server.errors import Malformed, Phrase, TooLarge
from server.files.disk import MEGABYTE

MEDIA_TYPE: Final = "image/jpeg"
_UPLOAD_FORMATS: Final = ("JPEG", "PNG", "WEBP")
"""By Pillow's name. No other decoder ever sees an upload."""
MOST_UPLOAD_BYTES: Final = 25 * MEGABYTE
MOST_MEGAPIXELS: Final = 65
LONGEST_SIDE: Final = 2048
PORTRAIT_SIDE: Final = 192
"""Sharp on a phone's card, and small enough for every spectator to load a whole match's."""
MOST_PORTRAIT_BYTES: Final = 64 * 1024
# A progressive JPEG has about ten scans. Each costs a pass over all its pixels, however few bytes it has.
_MOST_SCANS: Final = 100
_START_OF_SCAN: Final = b"\xff\xda"
_HEIC_BRANDS: Final = (b"ftyphei", b"ftyphev", b"ftypmif", b"ftypmsf")
_DECODING_ERRORS: Final = (OSError, ValueError, SyntaxError, EOFError, struct.error)


def digest_of(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()


def encode_picture(upload: bytes) -> bytes:
    return _jpeg(_decoded(upload), quality=85)


def encode_portrait(upload: bytes) -> bytes:
    return portrait_of(_decoded(upload))


def portrait_of(image: Image.Image) -> bytes:
    """The square in its middle."""
    square = ImageOps.fit(image, (PORTRAIT_SIDE, PORTRAIT_SIDE), Image.Resampling.LANCZOS)
    return _jpeg(square, quality=75, optimize=True)


def _jpeg(image: Image.Image, *, quality: int, optimize: bool = False) -> bytes:
    encoded = BytesIO()
    image.save(encoded, "JPEG", quality=quality, optimize=optimize)
    return encoded.getvalue()


def _decoded(upload: bytes) -> Image.Image:
    if upload[4:].startswith(_HEIC_BRANDS):
        raise Malformed(Phrase("picture_heic"))
    try:
        with Image.open(BytesIO(upload), formats=_UPLOAD_FORMATS) as image:
            # Only the header has been read so far.
            if _has_too_many_pixels(image):
                raise Image.DecompressionBombError
            if image.info.get("progressive") and upload.count(_START_OF_SCAN) > _MOST_SCANS:
                raise Malformed(Phrase("picture_unreadable"))
            return _plain_copy(image)
    except Image.DecompressionBombError:
        raise TooLarge(Phrase("picture_too_large", most=MOST_MEGAPIXELS)) from None
    except _DECODING_ERRORS:
        raise Malformed(Phrase("picture_unreadable")) from None


def is_fit_to_serve(picture: bytes) -> bool:
    """For one that comes in an archive, and so can't be encoded again without changing its hash."""
    try:
        with Image.open(BytesIO(picture), formats=["JPEG"]) as image:
            return len(picture) <= MOST_UPLOAD_BYTES and not _has_too_many_pixels(image)
    except (Image.DecompressionBombError, *_DECODING_ERRORS):
        return False


def is_fit_portrait(picture: bytes) -> bool:
    return len(picture) <= MOST_PORTRAIT_BYTES and is_fit_to_serve(picture) and _is_small_square(picture)


def _is_small_square(picture: bytes) -> bool:
    with Image.open(BytesIO(picture), formats=["JPEG"]) as image:
        return image.width == image.height <= 2 * PORTRAIT_SIDE


def _has_too_many_pixels(image: Image.Image) -> bool:
    return image.width * image.height > MOST_MEGAPIXELS * 1_000_000


def _plain_copy(image: Image.Image) -> Image.Image:
    """Only the pixels are copied, onto white, so nothing else that the file held can come along."""
    orientation = image.getexif().get(ExifTags.Base.Orientation)
    if image.mode == "I;16":  # Converting would clip it to white, rather than scale it.
        image = image.point(lambda level: level / 257).convert("L")
    if image.mode in ("1", "P") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), reducing_gap=1)
    small, plain = image.convert("RGBA"), Image.new("RGB", image.size, "white")
    plain.paste(small, mask=small)
    plain.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(plain)

import io
import struct
import zlib

import pytest
from PIL import Image

from server.errors import Malformed, TooLarge
from server.files.pictures import encode_picture
from tests.support.pictures import RED, WHITE, held_upright, photograph, saved


def encoded(upload):
    return Image.open(io.BytesIO(encode_picture(upload)))


def filled(mode, colour):
    return Image.new(mode, (40, 30), colour)


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">II5B", width, height, 1, 0, 0, 0, 0)
    content = saved(filled("1", 0), "PNG")
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


def test_a_phones_photograph_is_turned_upright_scaled_down_and_says_nothing_of_where_it_was_taken():
    content = encode_picture(held_upright())
    image = Image.open(io.BytesIO(content))

    assert (image.format, image.size) == ("JPEG", (1536, 2048))
    assert image.getpixel((768, 100)) == pytest.approx(RED, abs=4)
    assert image.getpixel((768, 1900)) == pytest.approx(WHITE, abs=4)
    assert not image.getexif()
    assert b"Telltale" not in content


FORMS = {
    "progressive": (saved(filled("RGB", RED), progressive=True), RED),
    "with a depth map": (
        saved(filled("RGB", RED), "MPO", save_all=True, append_images=[filled("L", 0)]),
        RED,
    ),
    "with a video after it": (saved(filled("RGB", RED)) + b"ftypmp42" + b"\xff\xda" * 300, RED),
    "with broken EXIF": (saved(filled("RGB", RED), exif=b"Exif\0\0MM\0*\0\0\0\x08\0\x01junk"), RED),
    "CMYK": (saved(filled("CMYK", (55, 225, 225, 0))), RED),
    "WebP": (saved(filled("RGB", RED), "WEBP"), RED),
    "clear WebP": (saved(filled("RGBA", (0, 0, 0, 0)), "WEBP"), WHITE),
    "half clear": (saved(filled("RGBA", (0, 0, 0, 128)), "PNG"), (127, 127, 127)),
    "grey and clear": (saved(filled("LA", (0, 0)), "PNG"), WHITE),
    "a palette": (saved(filled("RGB", RED).quantize(), "PNG"), RED),
    "a clear colour": (saved(filled("RGB", RED), "PNG", transparency=RED), WHITE),
    "16 bits": (saved(filled("I;16", 0x4040), "PNG"), (64, 64, 64)),
    "1 bit": (saved(filled("1", 1), "PNG"), WHITE),
}


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
@pytest.mark.parametrize("form", FORMS)
def test_each_form_of_picture_keeps_its_colour(form):
    upload, colour = FORMS[form]
    assert encoded(upload).getpixel((20, 15)) == pytest.approx(colour, abs=4)


PROGRESSIVE = FORMS["progressive"][0]
LAST_SCAN = PROGRESSIVE[PROGRESSIVE.rindex(b"\xff\xda") : -2]
REFUSED = {
    "empty": (b"", Malformed, "not a JPEG"),
    "SVG": (b"<svg onload='alert(1)'/>", Malformed, "not a JPEG"),
    "TIFF": (saved(filled("RGB", RED), "TIFF"), Malformed, "not a JPEG"),
    "cut short": (photograph(size=(640, 480))[:-2000], Malformed, "cut short"),
    "endless scans": (PROGRESSIVE[:-2] + LAST_SCAN * 200 + b"\xff\xd9", Malformed, "damaged"),
    "HEIC": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", Malformed, "HEIC"),
    "just too large": (png_claiming(8100, 8100), TooLarge, "65 megapixels"),
    "a bomb": (png_claiming(100_000, 100_000), TooLarge, "65 megapixels"),
}


@pytest.mark.parametrize("form", REFUSED)
def test_what_cannot_be_taken_is_refused_with_its_cause(form):
    upload, error, cause = REFUSED[form]
    with pytest.raises(error, match=cause):
        encode_picture(upload)

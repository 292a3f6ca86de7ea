"""Photographs as cameras save them, and their way to a match."""

import io

from PIL import ExifTags, Image

from tests.support.client import ORGANISER_TOKEN, body_of

RED, WHITE = (200, 30, 30), (255, 255, 255)


def saved(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def photograph(shade=0, size=(64, 48)):
    return saved(Image.new("RGB", size, (shade * 6 % 256, 90, 160)))


def held_upright():
    """As a phone saves it: on its side, with a tag that says so, and where it was taken. Its top is red."""
    image = Image.new("RGB", (4000, 3000), WHITE)
    image.paste(RED, (0, 0, 1000, 3000))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = 6, "Telltale phone"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (35.0, 41.0, 22.0)
    return saved(image, exif=exif, comment="Telltale comment", xmp=b"<x>Telltale place</x>")


def send_picture(match, content, by="ren"):
    return match.client.request("POST", f"{match.path}/pictures", match.tokens[by], content=content)


def add_picture(match, content, by="ren"):
    return body_of(send_picture(match, content, by), 201)["picture"]


def remove_picture(match, picture):
    return match.client.request("DELETE", f"{match.path}/pictures/{picture}", ORGANISER_TOKEN)


def send_portrait(match, unit, content, by="organiser"):
    return match.client.request("PUT", f"{match.path}/portraits/{unit}", match.tokens[by], content=content)


def set_portrait(match, unit, shade, by="organiser"):
    return body_of(send_portrait(match, unit, photograph(shade), by), 200)["picture"]


def remove_portrait(match, unit, by="organiser"):
    return match.client.request("DELETE", f"{match.path}/portraits/{unit}", match.tokens[by])


def portraits_of(match, by=None):
    return body_of(match.get("portraits", by), 200)["portraits"]

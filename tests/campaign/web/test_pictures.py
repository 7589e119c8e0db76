import struct
import zlib
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from campaign.web.pictures import MOST_BYTES, SIDE, UnusablePicture, check_portrait, make_portrait
from tests.pictures import BLUE, RED, halves, saved

KINDS = ["JPEG", "PNG", "GIF", "WEBP", "AVIF"]


def made(content):
    return Image.open(BytesIO(check_portrait(make_portrait(BytesIO(content)))))


def assert_halves(portrait, top=RED, bottom=BLUE):
    for x in 20, SIDE - 20:
        assert portrait.getpixel((x, 20)) == pytest.approx(top, abs=12)
        assert portrait.getpixel((x, SIDE - 20)) == pytest.approx(bottom, abs=12)


def png_claiming(width, height):
    content = saved(halves())
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize(
    ("mode", "kind", "options"),
    [
        *(("RGB", kind, {}) for kind in KINDS),
        ("RGB", "JPEG", {"progressive": True}),
        ("CMYK", "JPEG", {}),
        ("RGB", "MPO", {"save_all": True, "append_images": [Image.new("RGB", (40, 40))]}),
        *(("RGB", kind, {"save_all": True, "append_images": [Image.new("RGB", (400, 400))]}) for kind in KINDS[1:4]),
    ],
)
def test_what_cameras_and_programs_save_is_read(mode, kind, options):
    assert_halves(made(saved(halves().convert(mode), kind, **options)))


@pytest.mark.parametrize("size", [(2, 40), (600, 40), (300, 400), (4000, 3000)])
def test_any_shape_is_cropped_square(size):
    assert made(saved(halves(size), "JPEG")).size == (SIDE, SIDE)


@pytest.mark.parametrize(("orientation", "turn"), [(3, 180), (6, 90), (8, 270)])
@pytest.mark.parametrize("kind", ["JPEG", "WEBP"])
def test_a_photo_is_turned_upright_and_loses_its_metadata(kind, orientation, turn):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = orientation, "SECRET"
    photo = saved(halves((300, 400)).rotate(turn, expand=True), kind, exif=exif, comment="SECRET", xmp=b"SECRET")
    assert_halves(made(photo))
    assert b"SECRET" not in make_portrait(BytesIO(photo + b"SECRET"))
    assert not made(photo).getexif()


@pytest.mark.parametrize("kind", ["PNG", "GIF", "WEBP"])
def test_what_is_transparent_shows_the_backdrop(kind):
    picture = halves().convert("RGBA")
    picture.paste((0, 255, 0, 0), (0, 200, 400, 400))
    assert_halves(made(saved(picture, kind)), bottom=(107, 124, 147))


def test_sixteen_bit_grey_keeps_its_shades():
    picture = Image.new("I;16", (40, 40), 0x4000)
    picture.paste(Image.new("I;16", (40, 20), 0xC000))
    assert_halves(made(saved(picture)), (192,) * 3, (64,) * 3)


REFUSED = {
    "empty": (b"", "not a picture"),
    "svg": (b'<svg xmlns="http://www.w3.org/2000/svg"/>', "not a picture"),
    "tiff": (saved(halves(), "TIFF"), "Choose a JPEG"),
    "heic": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(200), "HEIC.*Export it as a JPEG"),
    "heavy": (saved(halves()) + bytes(MOST_BYTES), "the limit is 10 MB"),
    **{f"{side} a side": (png_claiming(side, side), "too many pixels") for side in (5_000, 60_000)},
    **{f"cut {kind}": (saved(halves(), kind)[:-200], "cut short") for kind in KINDS[:4]},
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_says_what_is_wrong(name):
    content, reason = REFUSED[name]
    with pytest.raises(UnusablePicture, match=reason):
        make_portrait(BytesIO(content))


@given(st.sampled_from(KINDS), st.dictionaries(st.integers(0, 400), st.integers(0, 255), max_size=4))
def test_a_damaged_file_is_read_or_refused(kind, damage):
    content = bytearray(saved(halves((24, 24)), kind))
    for at, byte in damage.items():
        content[at % len(content)] = byte
    try:
        portrait = made(bytes(content))
    except UnusablePicture:
        return
    assert portrait.size == (SIDE, SIDE)

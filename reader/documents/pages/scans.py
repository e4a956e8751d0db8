"""Read a scan or a photo of a page, whichever way up it is."""

import cmath
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from PIL import Image, ImageStat

from reader.documents.block import BULLET, Block, tidy
from reader.documents.pages.drawings import drawings
from reader.documents.pages.flow import read_pages
from reader.documents.pages.ink import Print, prints
from reader.documents.pages.marks import Mark, Page
from reader.documents.pages.ocr import Stroke, find_lines, read_line
from reader.documents.pictures import drawn, open_image, upright

LONGEST_SIDE_PIXELS = 2600
LEAST_CONFIDENCE, SURE = 0.7, 0.95
EMS_TALL = 0.72
# Measures of print are rough, so only a clear difference from the page's usual counts.
LARGER, BOLDER = 1.18, 1.3
PAGE_HEIGHT = 800
# In a line's own thicknesses. A character usually takes about one.
ROOM_FOR_A_CHARACTER = 4
UNREAD = "(A line here is too unclear to read.)"


def _longest(strokes: list[Stroke], count: int) -> list[Stroke]:
    return sorted(strokes, key=lambda stroke: -stroke.length)[:count]


def _slant(image: Image.Image, strokes: list[Stroke]) -> float:
    """The direction in which the page reads."""
    # Doubling makes a line and its reverse the same.
    sine, cosine = (sum(part(2 * s.angle) * s.length**2 for s in strokes) for part in (math.sin, math.cos))
    slant = math.atan2(sine, cosine) / 2

    def confidence(angle: float) -> float:
        strips = (part.image for stroke in _longest(strokes, 3) for part in prints(image, _facing(stroke, angle)))
        return median([read_line(strip)[1] for strip in strips if strip] or [0])

    ahead = confidence(slant)
    return slant if ahead > SURE or ahead >= confidence(slant + math.pi) else slant + math.pi


def _facing(stroke: Stroke, slant: float) -> Stroke:
    off = math.remainder(stroke.angle - slant, math.pi)
    return replace(stroke, angle=slant + off if abs(off) < 0.2 and stroke.length > 6 * stroke.thickness else slant)


def _text(part: Print) -> str:
    if part.image is None:
        return BULLET
    text, confidence = read_line(part.image)
    # Of a line in an alphabet that it lacks, the network reads only the stops and digits, and is sure of those.
    room = part.stroke.length / part.stroke.thickness
    is_hollow = room > ROOM_FOR_A_CHARACTER * len(text.replace(" ", "")) and not re.search(r"[^\W\d]{3}|[._-]{3}", text)
    if confidence >= LEAST_CONFIDENCE and not (is_hollow and room > 6):
        return tidy(text)
    # A gap that the reader is not told of could change the meaning.
    return UNREAD if room > 6 else ""


def _marks(parts: list[Print], centre: complex, slant: float) -> Iterator[Mark]:
    """Where each stretch would be on a straightened page."""
    long = sorted(parts, key=lambda part: -part.stroke.length)[: len(parts) // 2 + 1]
    measures = ((part.height, part.weight, part.stroke.thickness) for part in long)
    height, weight, thickness = (max(1, median(values)) for values in zip(*measures, strict=True))
    for part in parts:
        if text := _text(part):
            ratio = min(part.height / height, 1.1 * part.stroke.thickness / thickness) if len(text) > 4 else 1
            size, half = height / EMS_TALL * (ratio if ratio > LARGER else 1), part.stroke.length / 2
            at = centre + (complex(part.stroke.x, part.stroke.y) - centre) * cmath.rect(1, -slant)
            bold = part.weight > BOLDER * weight
            yield Mark(at.real - half, at.imag - size / 2, at.real + half, at.imag + size / 2, text, size, bold)


def scanned_page(image: Image.Image) -> Page:
    image = upright(image, LONGEST_SIDE_PIXELS)
    strokes = find_lines(image)
    slant = _slant(image, strokes) if strokes else 0
    if quarters := round(slant / (math.pi / 2)) % 4:
        # The detector was taught on upright pages.
        image, slant = image.rotate(90 * quarters, expand=True), math.remainder(slant, math.pi / 2)
        strokes = find_lines(image)
    parts = [part for stroke in strokes for part in prints(image, _facing(stroke, slant))]
    marks = list(_marks(parts, complex(*image.size) / 2, slant)) if parts else []
    if any(mark.text not in (UNREAD, BULLET) for mark in marks):
        marks += list(drawings(image.rotate(math.degrees(slant), Image.Resampling.BILINEAR, fillcolor="white"), marks))
    else:
        is_blank = ImageStat.Stat(image.convert("L")).stddev[0] < 8
        marks = [] if is_blank else [Mark(0, 0, image.width, image.height, block=drawn(image))]
    # Pages are compared with one another, whatever their resolution.
    scale = PAGE_HEIGHT / image.height
    return Page(image.width * scale, PAGE_HEIGHT, [mark.moved(0, 0, scale) for mark in marks])


def read_scan(data: bytes) -> Iterator[Block]:
    first = open_image(data)
    # Only a TIFF's frames are pages.
    count = getattr(first, "n_frames", 1) if first.format == "TIFF" else 1
    return read_pages(count, lambda number: scanned_page(open_image(data, number)))

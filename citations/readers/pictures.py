"""The pages of a PDF or of a scanner's file as pictures: for Tesseract to read, and for a person to compare."""

import io
import math

import pypdfium2
from PIL import Image, ImageOps

from citations.readers import limits

FORMATS = ("TIFF", "PNG", "JPEG")
OCR_DPI = 300
MOST_PIXELS = 25_000_000  # an A3 page at that resolution has 17 million
SHOWN_DPI = 130
A4_INCHES = 8.27


def count_pages(data: bytes) -> int:
    """Of a picture file. A camera's JPEG may hold a preview too, which is no page."""
    with Image.open(io.BytesIO(data), formats=FORMATS) as picture:
        pages = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
    limits.check_pages(pages)
    return pages


def page_picture(data: bytes, page: int, dpi: int = OCR_DPI) -> Image.Image:
    """In shades of grey. Pages count from 1."""
    if b"%PDF-" in data[:1024]:
        with pypdfium2.PdfDocument(data) as document:
            sheet = document[page - 1]
            scale = min(dpi / 72, math.sqrt(MOST_PIXELS / math.prod(sheet.get_size())))
            return sheet.render(scale=scale, grayscale=True).to_pil().convert("L")
    with Image.open(io.BytesIO(data), formats=FORMATS) as picture:
        picture.seek(page - 1)
        across, down = picture.info.get("dpi", (1, 1))
        upright = ImageOps.exif_transpose(picture).convert("LA")
    grey = Image.composite(upright.convert("L"), Image.new("L", upright.size, "white"), upright.getchannel("A"))
    # The file's own resolution is often untrue, so the page is taken for A4. A fax's dots are not square.
    height = grey.height * (float(across / down) if across and down else 1)
    scale = min(dpi * A4_INCHES / min(grey.width, height), math.sqrt(MOST_PIXELS / (grey.width * height)))
    return grey.resize((round(grey.width * scale), round(height * scale)))


def turned(picture: Image.Image, clockwise: int) -> Image.Image:
    return picture.rotate(-clockwise, expand=True)


def strip_of_page(data: bytes, page: int, turn: int, top: float, bottom: float) -> bytes:
    """A PNG of the page's whole width, between two shares of its height."""
    picture = turned(page_picture(data, page, SHOWN_DPI), turn)
    strip = picture.crop((0, math.floor(top * picture.height), picture.width, math.ceil(bottom * picture.height)))
    png = io.BytesIO()
    strip.save(png, "PNG")
    return png.getvalue()

"""A scanned page as lines like those of a text page, so that heads, cells and paragraphs are found in the same way."""

import io
from statistics import mean, median

from PIL import Image

from citations.readers import tesseract
from citations.readers.paragraphs import WIDTHLESS
from citations.readers.pdf.direction import drawing_order
from citations.readers.pdf.lines import DrawnWord, Line, Sheet, drop_line_numbers
from citations.readers.pictures import OCR_DPI, page_picture, turned
from citations.readers.tesseract import RecognisedWord

POINTS_PER_PIXEL = 72 / OCR_DPI
WORD_HEIGHT = 0.7  # of the middling Hebrew word, in ems
# Tesseract's mean confidence in the words of a page. A map, handwriting or a page on its side falls below these.
SURE, LEGIBLE = 70, 50
DARK = 160
BLANK_SHARE = 0.0005  # of dark pixels: specks, but not a line of text


def read_scan(data: bytes, number: int) -> Sheet:
    picture, turn = page_picture(data, number), 0
    if sum(picture.histogram()[:DARK]) < BLANK_SHARE * picture.width * picture.height:
        return Sheet(number, [], picture.height * POINTS_PER_PIXEL)
    rows = tesseract.recognise(_encoded(picture), OCR_DPI)
    if _confidence(rows) < SURE and (needed := tesseract.turn_needed(_encoded(picture), OCR_DPI)):
        upright = turned(picture, needed)
        again = tesseract.recognise(_encoded(upright), OCR_DPI)
        if _confidence(again) > _confidence(rows):
            picture, turn, rows = upright, needed, again
    height = picture.height * POINTS_PER_PIXEL
    if _confidence(rows) < LEGIBLE:
        return Sheet(number, [], height, unread=True)
    return Sheet(number, _lines(rows, number, height), height, by_ocr=True, turn=turn)


def _encoded(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PPM")
    return file.getvalue()


def _confidence(rows: list[list[RecognisedWord]]) -> float:
    return mean([word.confidence for row in rows for word in row] or [0])


def _lines(rows: list[list[RecognisedWord]], number: int, height: float) -> list[Line]:
    size = median(word.height for row in rows for word in row) * POINTS_PER_PIXEL / WORD_HEIGHT
    lines = []
    for row in rows:
        words = [word for word in map(_word, sorted(row)) if word.drawn.strip("|")]  # the rule of a table
        baseline = height - median(word.top + word.height for word in row) * POINTS_PER_PIXEL
        lines.append(Line(words, baseline, size, number))
    return drop_line_numbers(sorted(lines, key=lambda line: -line.baseline))


def _word(word: RecognisedWord) -> DrawnWord:
    text = WIDTHLESS.sub("", word.text).replace("''", '"')  # it often sees the quotation mark of ע"א as two
    return DrawnWord(word.left * POINTS_PER_PIXEL, (word.left + word.width) * POINTS_PER_PIXEL, drawing_order(text))

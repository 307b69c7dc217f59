"""Small PDFs whose every line is placed by the test."""

import re
import zlib

RIGHT, WIDTH = 540, 0.5
LETTERS = "".join(f"<{0xE0 + n:02x}> <{0x5D0 + n:04x}> " for n in range(27))
CMAP = f"begincmap 1 beginbfrange <20> <7e> <0020> endbfrange 27 beginbfchar {LETTERS} endbfchar endcmap"
FULL_PAGE_IMAGE = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x\nEI Q"


def line(text, y, right=RIGHT, size=12, mirror=True):
    """Hebrew and numbers, drawn from left to right so that they end at `right`."""
    drawn = re.sub(r"\d+(?:[./-]\d+)*", lambda number: number[0][::-1], text[::-1])
    if mirror:
        drawn = drawn.translate(str.maketrans("()[]", ")(]["))
    return f"BT /F {size} Tf {right - len(text) * size * WIDTH} {y} Td <{drawn.encode('cp1255').hex()}> Tj ET\n"


def stream(content):
    packed = zlib.compress(content.encode())
    return b"<</Filter/FlateDecode/Length %d>>\nstream\n%s\nendstream" % (len(packed), packed)


def pdf(*pages, cmap=CMAP):
    kids = " ".join(f"{5 + 2 * n} 0 R" for n in range(len(pages)))
    font = f"/Subtype/Type1/BaseFont/Test/Encoding/WinAnsiEncoding/Widths[{'500 ' * 256}]"
    shared = "/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]{shared}>>".encode(),
        f"<</Type/Font{font}/ToUnicode 4 0 R>>".encode(),
        stream(cmap),
    ]
    for n, content in enumerate(pages):
        objects += [b"<</Type/Page/Parent 2 0 R/Contents %d 0 R>>" % (6 + 2 * n), stream(content)]
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    return data + table + b"trailer\n<</Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n" % len(data)

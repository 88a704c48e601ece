"""The design of front.svg and back.svg, in ReportLab, with the frame and the back each stored once."""

import csv
from collections.abc import Iterator

from reportlab import rl_config
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

WINE, CREAM, WHITE, BLACK = "#5a2d3c", "#f2ecdc", "#ffffff", "#000000"


def store_form(
    pdf: Canvas, name: str, boxes: list[tuple[str, int, int, int, int]], disc: tuple[str, int, int, int]
) -> None:
    pdf.beginForm(name)
    for colour, x, y, width, height in boxes:
        pdf.setFillColor(colour)
        pdf.rect(x, y, width, height, stroke=0, fill=1)
    pdf.setFillColor(disc[0])
    pdf.circle(*disc[1:], stroke=0, fill=1)
    pdf.endForm()


def places(pdf: Canvas, count: int, columns: tuple[int, int, int]) -> Iterator[int]:
    """Moves the origin to each card's corner in turn, then ends the page."""
    for slot in range(count):
        pdf.saveState()
        pdf.translate(columns[slot % 3], 522 - slot // 3 * 252)
        yield slot
        pdf.restoreState()
    pdf.showPage()


def draw_front(pdf: Canvas, row: list[str]) -> None:
    name, cost, art, rules, flavour = row
    pdf.doForm("frame")
    pdf.drawImage(art, 15, 116, 150, 100, mask="auto")
    pdf.setFont("Bold", 10)
    pdf.setFillColor(WHITE)
    pdf.drawString(14, 228, name)
    pdf.setFillColor(BLACK)
    pdf.drawCentredString(159, 228, cost)
    for font, baseline, words in (("Regular", 105, rules), ("Italic", 21, flavour)):
        lines = pdf.beginText(10, baseline)
        lines.setFont(font, 7.5, 9.4)
        lines.textLines(simpleSplit(words, font, 7.5, 160))
        pdf.drawText(lines)


def main() -> None:
    rl_config.useA85 = 0
    for style in ("Regular", "Bold", "Italic"):
        registerFont(TTFont(style, f"fonts/OpenSans-{style}.ttf"))
    pdf = Canvas("reportlab.pdf", pagesize=(612, 792))
    store_form(pdf, "frame", [(CREAM, 0, 0, 180, 252), (WINE, 8, 220, 164, 24)], (WHITE, 159, 232, 9))
    store_form(pdf, "back", [(WINE, 0, 0, 180, 252)], (CREAM, 90, 126, 45))
    with open("cards.csv", newline="", encoding="utf-8") as file:
        rows = list(csv.reader(file))[1:]
    for sheet in (rows[start : start + 9] for start in range(0, len(rows), 9)):
        for slot in places(pdf, len(sheet), (36, 216, 396)):
            draw_front(pdf, sheet[slot])
        for _ in places(pdf, len(sheet), (396, 216, 36)):
            pdf.doForm("back")
    pdf.save()


if __name__ == "__main__":
    main()

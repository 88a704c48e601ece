// The design of front.svg and back.svg, in Typst.
#set page("us-letter", margin: 0pt)
#set text(font: "Open Sans", size: 7.5pt)
#set par(leading: 4pt, linebreaks: "simple")
#let wine = rgb("#5a2d3c")
#let cream = rgb("#f2ecdc")
#let put(x, y, it) = place(top + left, dx: x * 1pt, dy: y * 1pt, it)
#let card(colour, it) = box(width: 180pt, height: 252pt, fill: colour, it)
#let frame = put(8, 8, rect(width: 164pt, height: 24pt, fill: wine)) + put(150, 11, circle(radius: 9pt, fill: white))
#let back = card(wine, put(45, 81, circle(radius: 45pt, fill: cream)))
#let front((name, cost, art, rules, flavour)) = card(cream, {
  frame
  put(14, 17, text(size: 10pt, weight: 700, fill: white, name))
  put(156, 17, text(size: 10pt, weight: 700, cost))
  put(15, 36, image(art, width: 150pt, height: 100pt))
  put(10, 141, box(width: 160pt, rules))
  put(10, 225, box(width: 160pt, text(style: "italic", flavour)))
})
#let sheet(faces, column) = page(for (slot, face) in faces.enumerate() {
  put(36 + 180 * column(calc.rem(slot, 3)), 18 + 252 * calc.quo(slot, 3), face)
})
#for rows in csv("cards.csv").slice(1).chunks(9) {
  sheet(rows.map(front), x => x)
  sheet((back,) * rows.len(), x => 2 - x)
}

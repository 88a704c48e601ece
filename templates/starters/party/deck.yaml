coverstock: 1
name: New Deck
size: poker
template: card.svg
back: back.svg

vars:
  title: New Deck
  prompt_colour: "#3b2a78"
  answer_colour: "#f2614b"

fields:
  type: {one_of: [Prompt, Answer], default: Answer}

# Open this in any spreadsheet program. Short text prints large, and long text shrinks to fit.
cards: cards.csv

# One card for people who play Meow with their own packs. Its front lists
# Meow's `effects`, so a house rule added there appears here too.
coverstock: 1
name: Meow reference
extends: meow
template: front.svg
back: back.svg

cards:
  - name: Reference card
    count: 1
    text: "Deal seven each. Match the top card’s suit or rank. The first with no cards left wins."

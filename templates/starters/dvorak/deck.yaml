coverstock: 1
name: New Deck
size: poker        # or bridge, tarot, mini, 63x88mm, ...
template: dvorak

# Every field is optional: name, type, corner, text, flavour, art, creator, colour and count.
# Put text in quotes when it holds a colon or starts with a sign.
cards:
  - name: Lucky Umbrella
    type: Thing
    text: When an Action would make you discard, you may destroy this instead.
    flavour: It only rains when you leave it at home.

  - name: Second Breakfast
    type: Action
    text: Draw **two** cards, then give one of them to another player.
    count: 2

  - name: Trophy Shelf
    type: Thing
    corner: 5
    text: "**You win** if you start your turn with five other Things in play."

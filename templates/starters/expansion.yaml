coverstock: 1
name: New Deck

# The size, templates, fields and formats come from the game. Anything written here takes their place.
extends: GAME

cards:
  # The game's own cards. Remove this entry to print only yours.
  - deck: GAME

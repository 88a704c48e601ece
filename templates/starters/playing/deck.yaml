coverstock: 1
name: New Deck
size: poker
template: card.svg
back: back.svg

vars:
  packs: 1         # or, for one build: --set packs=2

  # What a rank does in your game. It is printed on that card in every suit.
  effects:
    A: {title: Again, text: Take another turn.}
    7: {title: Swap, text: Trade one card with any player.}
    J: {title: Peek, text: Look at the hand of the player on your left.}

  rank_names:
    {A: Ace, 2: Two, 3: Three, 4: Four, 5: Five, 6: Six, 7: Seven, 8: Eight, 9: Nine, 10: Ten,
     J: Jack, Q: Queen, K: King}

# A card that has one of these written on it keeps its own.
fields:
  name: {from: 'rank_names[rank] ~ " of " ~ (suit | capitalize) if rank and suit else none'}
  suit: {one_of: [spades, hearts, diamonds, clubs]}
  rank: {type: text}
  effect: {from: 'effects[rank].title if rank and rank in effects else none'}
  text: {from: 'effects[rank].text if rank and rank in effects else none'}
  count: {from: packs}

cards:
  - each:
      suit: [spades, hearts, diamonds, clubs]
      rank: [A, 2..10, J, Q, K]

  - name: Joker
    text: Counts as any card.
    count: 2

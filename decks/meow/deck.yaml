coverstock: 1
name: Meow
size: poker
template: card.svg
back: back.svg

vars:
  packs: 2
  players: 4

  # What a rank or a suit does. The cards and the reference card (meow-reference)
  # are both drawn from this, so a house rule is one more line. `badge` is
  # optional: one or two characters that go under a rank's corner index.
  effects:
    A: {title: Skip, badge: "⊘", text: "Next player misses a turn."}
    2: {title: Draw Two, badge: "+2", text: "Next player draws 2 and misses a turn. Twos stack once."}
    4: {title: Draw Four, badge: "+4", text: "Next player draws 4 and misses a turn."}
    8: {title: Reverse, badge: "⇄", text: "Play changes direction."}
    J: {title: Wild, badge: "★", text: "Play on anything. Name a suit."}
    spades: {title: Say aloud, text: "Name the card you play."}
    # K: {title: Huzzah, text: "Say “Huzzah” as you play it."}

  rank_names:
    {A: Ace, 2: Two, 3: Three, 4: Four, 5: Five, 6: Six, 7: Seven, 8: Eight, 9: Nine, 10: Ten,
     J: Jack, Q: Queen, K: King}

fields:
  suit: {type: text, one_of: [spades, hearts, diamonds, clubs]}
  rank: {type: text}
  name: {from: 'rank_names[rank] ~ " of " ~ (suit | capitalize)'}
  count: {from: packs}
  effect: {from: 'effects[rank].title if rank in effects else none'}
  effect_text: {from: 'effects[rank].text if rank in effects else none'}
  badge: {from: '(effects[rank].badge if "badge" in effects[rank] else "!") if rank in effects else none'}
  suit_effect: {from: 'effects[suit].title if suit in effects else none'}

cards:
  - each:
      suit: [spades, hearts, diamonds, clubs]
      rank: [A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K]

legal_in: [box]

formats:
  box:
    rules:
      - name: At least two packs
        require: packs >= 2
        message: Meow is played with two or more packs shuffled together.
      - name: At least two players
        require: players >= 2
        message: Meow needs two or more players.
      - name: 52 different cards
        distinct: name
        exactly: 52
        message: A pack has thirteen ranks in each of four suits.
      - name: Whole packs
        per: name
        exactly: packs
        message: Every card appears once for each pack.
      - name: Enough cards to deal
        min: 7 * players + 1
        message: The deal takes seven cards for each player and one to turn up. Add a pack.

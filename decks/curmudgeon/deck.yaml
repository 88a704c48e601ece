coverstock: 1
name: Curmudgeon
size: poker
template: card.svg
back: back.svg

fields:
  type: {one_of: [Thing, Action, Event], required: true}
  cost: {type: integer, min: 0, max: 5, required: true}
  crunch: {from: 'cost * 10 if type == "Thing" else none'}
  text: {type: text}
  flavour: {type: text}
  art: {type: text}      # a card without art gets a rain cloud

legal_in: [open]

formats:
  # Only what the original rules imply: cards from the set, and enough for an opening hand.
  open:
    rules:
      - {name: Opening hand, min: 5, message: You draw five cards on your first turn.}
  # Ours. The original sets no construction limits.
  constructed:
    rules:
      - {name: Deck size, min: 30}
      - {name: Copies, per: name, max: 3}

# Names, costs and effects are from Drock's Dvorak CCG set (2011). See rules.md.
cards:
  - name: Curmudgeon
    type: Thing
    cost: 0
    text: "**Action:** Your opponent discards a card from their hand."
    flavour: He was against it before you finished asking.
    art: art/curmudgeon.svg

  - name: Herbal Tea
    type: Thing
    cost: 0
    text: "**Action:** Gain Points equal to half the Points you have."
    flavour: A hedge, boiled.
    art: art/herbal-tea.svg

  - name: Oxygen
    type: Thing
    cost: 0
    text: Other players can’t destroy Oxygen.
    flavour: He keeps breathing to annoy the heirs.
    art: art/oxygen.svg

  - name: Spite
    type: Thing
    cost: 0
    text: If your hand is empty, you may make every player discard a card from their hand.
    flavour: Of course you can have your ball back.
    art: art/spite.svg

  - name: Trinket
    type: Thing
    cost: 0
    flavour: "Does nothing. Needs dusting.\nReminds him of his son-in-law."
    art: art/trinket.svg

  - name: Extra Helping
    type: Thing
    cost: 0
    text: "**Action:** Draw a card."
    flavour: “Inedible,” he said, holding out the plate.
    art: art/extra-helping.svg

  - name: Slap Fight
    type: Thing
    cost: 0
    text: Whenever you lose Points, target player loses 10 Points.
    flavour: Item four on the parish council agenda.
    art: art/slap-fight.svg

  - name: Recall
    type: Action
    cost: 0
    text: Return target Thing to its controller’s hand.
    flavour: He has kept every receipt since 1969.
    art: art/recall.svg

  - name: Me Time
    type: Action
    cost: 0
    text: Gain 20 Points if you don’t have any Things in play.
    flavour: Even then, he finds the company trying.
    art: art/me-time.svg

  - name: Small Talk
    type: Event
    cost: 0
    text: The player whose turn it is can’t play Actions this turn.
    flavour: Yes, it is raining. He was there.
    art: art/small-talk.svg

  - name: Imaginary Friend
    type: Thing
    cost: 1
    text: "**Action:** Target opponent shows you one card from their hand."
    flavour: They are not on speaking terms.
    art: art/imaginary-friend.svg

  - name: Workaholic
    type: Thing
    cost: 1
    text: "**Thing:** You may play up to 2 Actions this turn."
    flavour: “Dear Sir, Further to my last nine letters…”
    art: art/workaholic.svg

  - name: Facepalm
    type: Action
    cost: 1
    text: Target player discards the top card of their deck.
    flavour: Over the years, it has worn a groove.
    art: art/facepalm.svg

  - name: Vitamin Chew
    type: Action
    cost: 1
    text: Gain 10 Points.
    flavour: Adds a day to your life. Probably a Monday.
    art: art/vitamin-chew.svg

  - name: Snuff
    type: Event
    cost: 1
    text: Destroy target Thing.
    flavour: Somebody was enjoying that.
    art: art/snuff.svg

  - name: Nosebleed
    type: Thing
    cost: 2
    text: Each player discards a card from their hand as their turn begins. Destroy this after 3 of your turns.
    flavour: A known hazard of the moral high ground.
    art: art/nosebleed.svg

  - name: Recycling Activist
    type: Thing
    cost: 2
    text: Whenever a Thing is destroyed, gain 10 Points.
    flavour: She went through your bins. She has notes.
    art: art/recycling-activist.svg

  - name: Cashbox
    type: Action
    cost: 2
    text: Search your deck for a Thing, put it into your hand, then shuffle.
    flavour: Last opened by mistake.
    art: art/cashbox.svg

  - name: Savings Bond
    type: Action
    cost: 2
    text: Gain 10 Points for every card that you have in your hand.
    flavour: The only member of the family ever to mature.
    art: art/savings-bond.svg

  - name: Stumble
    type: Event
    cost: 2
    text: Target player loses 20 Points.
    flavour: He saw the peel and fetched a chair.
    art: art/stumble.svg

  - name: Schadenfreude
    type: Thing
    cost: 2
    text: Whenever an opponent discards a card from their hand, gain 20 Points.
    flavour: So he does have teeth.
    art: art/schadenfreude.svg

  - name: Self-Loathing
    type: Thing
    cost: 2
    text: You may discard a card from your hand to destroy target Thing.
    flavour: At last, an opponent of his own calibre.
    art: art/self-loathing.svg

  - name: Clean Slate
    type: Action
    cost: 2
    text: "**Thing:** Target player discards their hand, then draws 3 cards."
    flavour: All is forgiven. He has kept a copy.
    art: art/clean-slate.svg

  - name: Sweepstakes
    type: Action
    cost: 2
    text: "Draw a card, *or*\n**Thing, Event:** Gain 20 Points."
    flavour: "“You may already be a winner.”\nHe would have noticed."
    art: art/sweepstakes.svg

  - name: Concussion
    type: Event
    cost: 2
    text: The player whose turn it is can’t play Things this turn.
    flavour: He said “thank you,” so they called a doctor.
    art: art/concussion.svg

  - name: Energy Shot
    type: Thing
    cost: 3
    text: "**Thing:** You have 3 extra Stamina until the end of your turn."
    flavour: Just enough to get out of the armchair without making the noise.
    art: art/energy-shot.svg

  - name: Fatigue
    type: Thing
    cost: 3
    text: Playing a card costs twice the usual amount of Stamina.
    flavour: He would give up, but it’s such an effort.
    art: art/fatigue.svg

  - name: Mooch
    type: Action
    cost: 3
    text: Target player loses half their Stamina, rounded up. Gain that much Stamina, to a maximum of 10.
    flavour: What’s yours is lunch.
    art: art/mooch.svg

  - name: Siesta
    type: Action
    cost: 3
    text: Gain 30 Points and restore your Stamina to 10.
    flavour: His best contribution to any afternoon.
    art: art/siesta.svg

  - name: Yawn
    type: Event
    cost: 3
    text: Target player’s Stamina becomes equal to yours until the turn ends.
    flavour: No, do go on about your kitchen.
    art: art/yawn.svg

  - name: Gunpowder
    type: Thing
    cost: 4
    text: Whenever an opponent plays a Thing, they must discard a card.
    flavour: The moles were given fair warning.
    art: art/gunpowder.svg

  - name: Indulgence
    type: Thing
    cost: 4
    text: Whenever you draw a card outside your Draw Step, gain 20 Points.
    flavour: The doctor said no cake. He outlived the doctor.
    art: art/indulgence.svg

  - name: Energy Drink
    type: Action
    cost: 4
    text: Gain 50 Points and restore your Stamina to 10. For the rest of this turn, cards cost half as much Stamina to play.
    flavour: Now he can disapprove of two things at once.
    art: art/energy-drink.svg

  - name: Shotgun
    type: Action
    cost: 4
    text: Destroy all of target player’s Things in play.
    flavour: Decluttering, from the comfort of the porch.
    art: art/shotgun.svg

  - name: Flash Flood
    type: Event
    cost: 4
    text: Things have no effect this turn.
    flavour: Lost the house, but his knee was right.
    art: art/flash-flood.svg

  - name: Mega Crunch
    type: Thing
    cost: 4
    text: Whenever you Crunch a Thing, gain double the Points.
    flavour: The alarm clock had its say. This is the reply.
    art: art/mega-crunch.svg

  - name: Threshold
    type: Thing
    cost: 4
    text: In your Draw Step, draw until you hold 7 cards. If you already hold 7 or more, draw none.
    flavour: The mat had a greeting. He flipped it.
    art: art/threshold.svg

  - name: Compensation
    type: Action
    cost: 4
    text: Destroy a Thing. Its controller draws as many cards as that Thing’s Cost.
    flavour: It became priceless on the way to the floor.
    art: art/compensation.svg

  - name: Tumbleweed
    type: Action
    cost: 4
    text: Cancel the effects of all Things until your next turn begins.
    flavour: Best turnout his birthday has had in years.
    art: art/tumbleweed.svg

  - name: Hand Cramp
    type: Event
    cost: 4
    text: For the rest of this turn, target player can’t draw cards.
    flavour: It always strikes when the bill arrives.
    art: art/hand-cramp.svg

  - name: Protein Shake
    type: Thing
    cost: 5
    text: "**Action, Event, Thing:** At the end of your Main Step, keep any Stamina you have above 5."
    flavour: He is in training. One day that jar will open.
    art: art/protein-shake.svg

# One for each player of Curmudgeon: Stamina and Points on the front, the turn on the back.
coverstock: 1
name: Curmudgeon Tracker
size: poker
template: card.svg
back: back.svg

cards:
  - name: The Tally
    count: 2
    text: Slide a coin along each edge. Count the coins when guests leave.
    draw_step: "**Draw Step.** Gain 1 Stamina. Draw 1 card, or 2 if you hold 1 or none. On your first turn, draw 5."
    main_step: "**Main Step.** Play up to one card of each type, paying its Cost in Stamina. Then drop to 5 Stamina if you have more."
    crunching: "**Crunch** at any time in your turn: destroy any of your Things and gain ten times their Cost in Points."

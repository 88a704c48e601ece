# The six Ire counters for Yukk! Lay them out in order as Ire rises: the last one shows the current Ire.
coverstock: 1
name: Yukk! Ire counters
size: 30x30mm
shape: round
template: counter.svg
back: back.svg

fields:
  ire: {type: integer, min: 1, max: 6, required: true}

cards:
  - {name: Ire 1, ire: 1, colour: "#fff3b0", art: art/ire-1.svg}
  - {name: Ire 2, ire: 2, colour: "#ffe477", art: art/ire-2.svg}
  - {name: Ire 3, ire: 3, colour: "#ffd045", art: art/ire-3.svg}
  - {name: Ire 4, ire: 4, colour: "#ffbb3d", art: art/ire-4.svg}
  - {name: Ire 5, ire: 5, colour: "#ffa033", art: art/ire-5.svg}
  - {name: Ire 6, ire: 6, colour: "#ff8124", art: art/ire-6.svg}

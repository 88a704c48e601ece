# The recipes of the cookbook, a format each. `decklists` has a legal and an illegal list for every one.
name: High Tide
cards: cards.csv
fields: {colours: list, traits: list}

formats:
  sideboard:
    zones: {main: {}, sideboard: {}}
    rules:
      - {name: Deck size, min: 6}
      - {name: Sideboard size, zone: sideboard, max: 2}

  across:
    extends: sideboard
    rules:
      - {name: Copies, zone: [main, sideboard], per: name, max: 3}

  printings:
    rules:
      - {name: Copies, per: name, max: 3}

  singleton:
    rules:
      - {name: Singleton, per: name, max: 1}

  basics:
    rules:
      - name: Copies
        where: '"Basic" not in traits'
        per: name
        max: limit | default(3)

  tournament:
    extends: basics
    rules:
      - {name: Banned, where: 'name in ["Mutiny"]', max: 0}
      - {name: Restricted, where: 'name in ["Broadside", "Fog Bank"]', per: name, max: 1}

  pick-one:
    rules:
      - {name: Pick one, where: 'name in ["Broadside", "Fog Bank", "Mutiny"]', distinct: name, max: 1}

  points:
    rules:
      - {name: Points, sum: points, max: 6}

  captain:
    zones:
      captain: {where: type == "Captain"}
      main: {where: type != "Captain"}
    rules:
      - {name: One captain, zone: captain, exactly: 1}
      - {name: Deck size, exactly: 'captain[0].deck_size'}

  colours:
    extends: captain
    rules:
      - {name: Colours, require: 'colours is subset(captain | values("colours"))'}

  budget:
    extends: captain
    rules:
      - name: Hired hands
        where: colours is not subset(captain[0].colours)
        sum: cost
        max: captain[0].budget

  kind:
    rules:
      - {name: Someone aboard, where: type == "Crew", min: 1}

  factions:
    rules:
      - {name: Two colours, distinct: colours, max: 2}

  ratio:
    rules:
      - {name: Supplies, where: type == "Supply", min: main | length // 3}

  lifted:
    rules:
      - name: Copies
        per: name
        max: 'none if "Vermin" in traits and "Rat Queen" in main | values("name") else 3'

  oath:
    rules:
      - name: Deep water
        when: '"Kraken Call" in main | values("name")'
        where: type == "Crew"
        require: cost >= 2
        message: The kraken eats cheap crew.

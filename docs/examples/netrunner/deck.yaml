# The construction rules of Netrunner. The cards are their publishers', so bring your own cards.csv with the columns
# name, side, faction, type, influence, deck_limit, agenda_points, min_deck and influence_limit.
name: Netrunner
cards: cards.csv
formats:
  standard:
    zones:
      identity: {where: type == "identity"}
      main: {}
    rules:
      - {name: identity, zone: identity, exactly: 1}
      - {name: identity, where: type == "identity", max: 0}
      - {name: size, min: 'identity[0].min_deck'}
      - {name: copies, per: name, max: deck_limit}
      - {name: side, require: 'side == identity[0].side'}
      - name: influence
        where: faction != identity[0].faction
        sum: influence
        max: identity[0].influence_limit
      - name: foreign-agenda
        where: type == "agenda"
        require: faction in [identity[0].faction, "neutral_corp"]
      - name: agenda-points
        when: identity[0].side == "corp"
        sum: agenda_points
        min: 2 + 2 * (max(main | length, identity[0].min_deck) // 5)
        max: 3 + 2 * (max(main | length, identity[0].min_deck) // 5)

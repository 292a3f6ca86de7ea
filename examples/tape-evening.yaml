# A match typed up from paper. The tape measure decides, so entries state facts, and no coordinates.
setup:
  title: An evening on the floor
  scenario: doll-carrier-battle
  board: tape
  dice: table
  first: red
  turn_limit: 1
  players:
    - {id: aoi, name: 葵, side: red}
    - {id: ren, name: 蓮, side: blue}
  units:
    - {id: alice, name: アリス, player: aoi, level: air, abilities: [flight]}
    - {id: bea, player: aoi, scale: 60, level: surface, weapons: [pistol]}
    - {id: cleo, player: ren, level: surface, abilities: [{id: smoke, name: smoke screen, manual: true}]}
declarations:
  # Red. Moves needn't be entered.
  - {type: end_phase}
  - {type: fire_missile, unit: アリス, dice: 2, mark: missile}
  - {type: attack, unit: bea, weapon: pistol, target: cleo, facts: {distance: 300}, dice: 6}
  - {type: end_phase}
  # The missile's die was misread. The entries after it are applied again.
  - {type: dispute, by: ren, seq: missile, reason: The die showed a 1., mark: protest}
  - type: ruling
    reason: Both players saw a 1.
    dispute: protest
    amend:
      seq: missile
      declaration: {type: fire_missile, unit: alice, dice: 1}
  # Blue. Mio arrives late.
  - type: ruling
    reason: Mio has arrived.
    corrections:
      - {type: add_player, player: {id: mio, name: 澪, side: blue}}
      - {type: add_unit, unit: {id: dora, player: mio, level: surface, weapons: [pistol]}}
  - {type: end_phase}
  # No rule covers Cleo's smoke, so the referee says what it does.
  - {type: adjudicate, unit: cleo, label: smoke screen, dice: 2, effects: [{target: bea, damage: rolled}]}
  # Dora is out of range by a hair, and the referee allows it.
  - type: attack
    unit: dora
    weapon: pistol
    target: bea
    facts: {distance: 910}
    waive: rating.modifiers
    dice: 1
  - {type: end_phase}

# Its weapons, the apron and the Cook come from a workbook:
#   flattop record examples/kitchen-skirmish.yaml --catalogue examples/kitchen-catalogue.xlsx --out match.jsonl
setup:
  title: A quarrel in the kitchen
  scenario: doll-skirmish
  dice: table
  first: red
  turn_limit: 2
  board: {width: 2400, height: 1200}
  players:
    - {id: aoi, name: 葵, side: red}
    - {id: ren, name: 蓮, side: blue}
  units:
    - {id: alice, player: aoi, at: [600, 900], weapons: [cork-gun]}
    - {id: bea, player: aoi, at: [900, 300], model: cook}
    - {id: cleo, player: ren, at: [1200, 900], weapons: [cork-gun]}
    - {id: dora, player: ren, at: [1500, 300], weapons: [party-cracker], abilities: [apron, tea]}
declarations:
  # Turn 1, red. Bea is stopped at 1350 by Dora's zone of control, which reaches one step.
  - {type: move, unit: bea, path: [[1400, 300]]}
  - {type: end_phase}
  # 600 mm is past the cork gun's 45 cm, so its rating of 4 is 3. Damage 3 + 1 leaves Cleo 2 HP.
  - {type: attack, unit: alice, weapon: Cork gun, target: cleo, dice: [3]}
  # For the same reason, her 4 misses.
  - {type: counter, unit: cleo, dice: [4]}
  # Damage 4 + 2, less 1 for the apron, leaves Dora 1 HP.
  - {type: attack, unit: bea, weapon: フライパン, target: dora, dice: [4]}
  - {type: end_phase}
  # Turn 1, blue. Damage 3, less 1 for the Cook's apron, leaves Bea 5 of her 7 HP, and stunned.
  - {type: end_phase}
  - {type: attack, unit: dora, weapon: Party cracker, target: bea, dice: [3]}
  # Damage 2 + 1 leaves Alice 3 HP. Her last cork does 1 + 1, and Cleo is out.
  - {type: attack, unit: cleo, weapon: Cork gun, target: alice, dice: [2]}
  - {type: counter, unit: alice, dice: [1]}
  - {type: end_phase}
  # Turn 2, red. Alice has no corks, and Bea sits the turn out.
  - {type: end_phase}
  - {type: end_phase}
  # Turn 2, blue. Tea brings Dora to 3 HP. At the limit, red has the only kill.
  - {type: end_phase}
  - {type: use, unit: dora, ability: Tea}
  - {type: end_phase}

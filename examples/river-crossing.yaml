# Three machines against five, with three bodies, a forest and a river.
setup:
  title: The river crossing
  scenario: hex-skirmish
  board: {radius: 4}
  terrain:
    map:  # F is forest, and R is river. The middle hex is [0, 0].
      -     . . R . .
      -    . . . R . .
      -   . . . R . . .
      -  . F F . R . F F
      - . . F . R . . . .
      -  . . . . R . . .
      -   . . . R . . .
      -    . . . R . .
      -     . . R . .
  dice: table
  first: red
  turn_limit: 2
  players:
    - {id: red, side: red}
    - {id: blue, side: blue}
  units:  # A lancer is a biped, a kestrel has wings, and an adder is a serpent.
    - {id: knight, player: red, model: lancer, at: [-4, 0]}
    - {id: hawk, player: red, model: kestrel, at: [-3, -1]}
    - {id: viper, player: red, model: adder, at: [-2, 2]}
    - {id: pike, player: blue, model: lancer, at: [3, 0]}
    - {id: halberd, player: blue, model: lancer, at: [2, 1]}
    - {id: shrike, player: blue, model: kestrel, at: [3, -3]}
    - {id: asp, player: blue, model: adder, at: [2, 2]}
    - {id: boa, player: blue, model: adder, at: [4, -1]}
declarations:
  # Turn 1. Knight spends 3 steps to reach the forest, but travels only 2 hexes, so it has no movement penalty.
  - {type: move, unit: knight, path: [[-3, 0], [-2, 0]]}
  # Hawk flies over the river and Viper swims it, each at one step a hex.
  - {type: move, unit: hawk, path: [[-2, -1], [-1, -1], [0, -1], [1, -1], [2, -1]], facing: 300}
  - {type: move, unit: viper, path: [[-1, 2], [0, 2], [1, 2]]}
  - {type: end_phase}
  # Pike stops on the bank: the river would take 3 steps, and it has 2 left.
  - {type: move, unit: pike, path: [[2, 0], [1, 0]]}
  - {type: end_phase}
  # Needs 8 + 1 accuracy - 1 moved + 1 short = 9, margin 5. Evasion at 8 fails, so the damage is the most, 8.
  # The left wing lets 7 through, 3 past its armour. The check at 6 fails: the wing is wrecked, and Shrike falls.
  - {type: attack, unit: hawk, weapon: autocannon, target: shrike, dice: [2, 2, 5, 5, 2, 2, 4, 5]}
  # Needs 8 + 1 accuracy - 1 moved = 8, margin 5, against 8, margin 0: damage 10.
  # The head lets 8 through, 3 past its armour. The check at 7 fails, and Asp is out.
  - {type: attack, unit: viper, weapon: fangs, target: asp, dice: [1, 2, 4, 4, 5, 6, 4, 4]}
  # Halberd is in the forest, so this needs 8 - 2 = 6, and a 7 misses.
  - {type: attack, unit: knight, weapon: assault_rifle, target: halberd, dice: [3, 4]}
  - {type: end_phase}
  # Needs 8 - 2 cover = 6, margin 2, against 6, margin 0: damage 6. The right arm's armour goes from 5 to 0.
  - {type: attack, unit: pike, weapon: assault_rifle, target: knight, dice: [2, 2, 3, 3, 4, 4]}
  - {type: end_phase}
  # Turn 2. Pike wades across, for 3 + 1 steps.
  - {type: end_phase}
  - {type: move, unit: pike, path: [[0, 0], [-1, 0]]}
  - {type: end_phase}
  # Needs 8, margin 4. Evasion at 6 fails: damage 10. The left arm lets 9 through, 4 past its armour.
  # The check at 5 fails. Pike loses the arm and its blade, but stays on its feet.
  - {type: attack, unit: knight, weapon: blade, target: pike, dice: [1, 3, 6, 5, 2, 3, 3, 3]}
  - {type: end_phase}
  # The turns have run out, and Red wins by one kill to none.
  - {type: end_phase}

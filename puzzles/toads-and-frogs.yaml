# `forward` follows each player's `facing`.
name: Toads and frogs
about: Swap the two families. Nobody moves backward.
par: 24
source: E. Lucas, 1883
variant:
  board: {lattice: square, size: [9, 1]}
  players: [{name: toads, facing: e}, {name: frogs, facing: w}]
  pieces:
    animal: {symbols: [T, F]}
  moves:
    - step: forward
    - {jump: forward, over: enemy, chain: false}
start: |
  T T T T . F F F F
goal: opposite

# Pieces that must be told apart are kinds of their own; `label` is drawn on them.
name: Six numbered frogs
about: Reverse the order of the frogs.
par: 21
source: H. E. Dudeney, Amusements in Mathematics, 1917
variant:
  board: {lattice: square, size: [7, 1]}
  pieces:
    frog1: {symbols: [1], label: 1}
    frog2: {symbols: [2], label: 2}
    frog3: {symbols: [3], label: 3}
    frog4: {symbols: [4], label: 4}
    frog5: {symbols: [5], label: 5}
    frog6: {symbols: [6], label: 6}
  moves:
    - step: [e, w]
    - {jump: [e, w], chain: false}
start: |
  . 1 2 3 4 5 6
goal: |
  . 6 5 4 3 2 1

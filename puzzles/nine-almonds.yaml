name: The nine almonds
about: Leave one almond, in the centre. A chain of hops is one move.
par: 4
source: H. E. Dudeney, Amusements in Mathematics, 1917
variant:
  board: {lattice: square, size: [5, 5]}
  pieces:
    peg: {symbols: [o]}
  moves:
    - {jump: all, capture: true}
start: |
  . . . . .
  . o o o .
  . o o o .
  . o o o .
  . . . . .
goal: |
  . . . . .
  . . . . .
  . . o . .
  . . . . .
  . . . . .

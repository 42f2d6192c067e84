name: My puzzle
variant:
  board: {lattice: square, size: [5, 5]}
  pieces:
    man: {symbols: [o]}
  moves:
    - step: all
    - jump: all
start: |
  . . . . .
  . . . . .
  . . . . .
  . . . . .
  o . . . .
goal: opposite # the start, turned half way round

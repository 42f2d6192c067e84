name: French peg solitaire from the centre
about: Leave one peg. It cannot be done. Ask the solver why.
source: A classic parity argument
variant:
  board: {lattice: square, rows: [3, 5, 7, 7, 7, 5, 3]}
  pieces: pegs
start: |
  - - o o o - -
  - o o o o o -
  o o o o o o o
  o o o . o o o
  o o o o o o o
  - o o o o o -
  - - o o o - -
goal: {pieces_left: 1}

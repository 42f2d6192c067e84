name: My peg puzzle
variant:
  board: english-cross
  pieces: pegs
start: |
  - - . . . - -
  - - . o . - -
  . . o o o . .
  . . . o . . .
  . . . o . . .
  - - . . . - -
  - - . . . - -
goal: {pieces_left: 1}

name: Pegs, no. 3
about: Leave one peg, in the centre. A chain of hops is one move.
par: 1
source: Generated and proved by Transfuge
variant: {board: english-cross, pieces: pegs}
start: |
  - - . . .
  - - . . .
  . . . . . . .
  . o o . . . .
  . . . . . . .
  - - . . .
  - - . . .
goal: |
  - - . . . - -
  - - . . . - -
  . . . . . . .
  . . . o . . .
  . . . . . . .
  - - . . . - -
  - - . . . - -

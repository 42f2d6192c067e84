name: Pegs, no. 21
about: Leave one peg, in the centre. A chain of hops is one move.
par: 7
source: Generated and proved by Transfuge
variant: {board: english-cross, pieces: pegs}
start: |
  - - . . .
  - - . o o
  o o . o o . o
  . o o o o o o
  . o o o o . .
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

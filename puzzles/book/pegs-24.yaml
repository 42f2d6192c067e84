name: Pegs, no. 24
about: Leave one peg, in the centre. A chain of hops is one move.
par: 9
source: Generated and proved by Transfuge
variant: {board: english-cross, pieces: pegs}
start: |
  - - . o o
  - - . o o
  o o . o . o .
  . o o . o o o
  o o o . . o o
  - - o o o
  - - o o .
goal: |
  - - . . . - -
  - - . . . - -
  . . . . . . .
  . . . o . . .
  . . . . . . .
  - - . . . - -
  - - . . . - -

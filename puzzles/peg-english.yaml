name: English peg solitaire
about: Leave one peg, in the centre. A chain of hops is one move.
par: 18
source: E. Bergholt, 1912; proved least by J. Beasley, 1964
variant: {board: english-cross, pieces: pegs}
start: |
  - - o o o - -
  - - o o o - -
  o o o o o o o
  o o o . o o o
  o o o o o o o
  - - o o o - -
  - - o o o - -
goal: |
  - - . . . - -
  - - . . . - -
  . . . . . . .
  . . . o . . .
  . . . . . . .
  - - . . . - -
  - - . . . - -

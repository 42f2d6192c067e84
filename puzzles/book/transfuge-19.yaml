name: Le transfuge, no. 19
about: Fill the marked cells, large pieces at the back.
par: 4
source: Generated and proved by Transfuge
variant: {board: transfuge-board, pieces: large-and-small}
start: |
  L . . L L l
   l l l l .
  . . . L . L
   . . . L .
  . . . . . .
   . . . . .
  . . . . . .
   . . . . .
  . . . . . .
goal: {cells: {L: [a9, b9, c9, d9, e9, f9], l: [a8, b8, c8, d8, e8]}}

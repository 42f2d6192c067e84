name: Le transfuge, no. 17
about: Fill the marked cells, large pieces at the back.
par: 4
source: Generated and proved by Transfuge
variant:
  board: {lattice: diamond, rows: [3, 2, 3, 2, 3, 2, 3]}
  pieces: large-and-small
start: |
  . L l
   . l
  . . .
   L .
  L . .
   . .
  . . .
goal: {cells: {L: [a7, b7, c7], l: [a6, b6]}}

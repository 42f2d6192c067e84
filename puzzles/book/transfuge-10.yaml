name: Le transfuge, no. 10
about: Fill the marked cells, large pieces at the back. The dark ones stand still.
par: 2
source: Generated and proved by Transfuge
variant: {board: transfuge-board, players: [light, dark], pieces: large-and-small}
movers: [light]
start: |
  L L L L . .
   l l l l l
  . . L . . .
   . d . . .
  . . D . d .
   . . L D .
  . d . . . .
   . . . . .
  . . . . . .
goal: {cells: {L: [a9, b9, c9, d9, e9, f9], l: [a8, b8, c8, d8, e8]}}

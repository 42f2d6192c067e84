name: Le transfuge, one army alone
about: Bring the army to the far side, large pieces at the back.
par: 16
source: Proved by Transfuge's solver
variant:
  board: transfuge-board
  pieces: large-and-small
start: |
  . . . . . .
   . . . . .
  . . . . . .
   . . . . .
  . . . . . .
   . . . . .
  . . . . . .
   l l l l l
  L L L L L L
goal: opposite

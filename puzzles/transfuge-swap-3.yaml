name: Three a side change sides
about: Move both colours, in any order.
par: 9
source: Proved by Transfuge's solver
variant:
  extends: transfuge
  board: {lattice: diamond, rows: [2, 1, 2, 1, 2, 1, 2]}
start: |
  D D
   d
  . .
   .
  . .
   l
  L L
goal: opposite

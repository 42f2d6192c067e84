# In a goal, the cells that are not listed may hold anything.
name: Only the large pieces must arrive
about: The small pieces may end anywhere.
par: 6
source: Proved by Transfuge's solver
variant:
  board: {lattice: diamond, rows: [3, 2, 3, 2, 3, 2, 3]}
  pieces: large-and-small
start: {cells: {L: [a1, b1, c1], l: [a2, b2]}}
goal: {cells: {L: [a7, b7, c7]}}

name: The peg triangle
about: Leave one peg, anywhere.
par: 10
source: Proved by Transfuge's solver
variant:
  board: triangle-15
  pieces: pegs
  moves:
    - {jump: all, capture: true}
start: |2
      .
     o o
    o o o
   o o o o
  o o o o o
goal: {pieces_left: 1}

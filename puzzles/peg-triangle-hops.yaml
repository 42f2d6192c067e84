# With `count: hops`, each hop of a chain is a move.
name: The peg triangle, every hop counted
about: Leave one peg, anywhere.
par: 13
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
count: hops

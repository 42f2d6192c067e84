name: Pegs, no. 5
about: Leave one peg, anywhere. A chain of hops is one move.
par: 2
source: Generated and proved by Transfuge
variant: {board: triangle-15, pieces: pegs, moves: [{jump: all, capture: true}]}
start: |2
      .
     o o
    o . .
   . o o o
  . . o o .
goal: {pieces_left: 1}

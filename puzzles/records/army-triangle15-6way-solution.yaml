format: 1
name: "Fifteen men, six directions: a solution"
about: "Best found: 32 moves; at least 23 are needed."
record:
  name: "Fifteen men, six directions"
  about: "Bring the army to the opposite corner. Par is the best published, not proved least."
  par: 31
  source: "G. Bell, The Shortest Game of Chinese Checkers and Related Problems, 2009"
  variant:
    board: {lattice: square, size: [9, 9]}
    pieces:
      man: {symbols: [W]}
    moves:
      - step: [orthogonal, nw, se]
      - jump: [orthogonal, nw, se]
  start: |
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    . . . . . . . . .
    W . . . . . . . .
    W W . . . . . . .
    W W W . . . . . .
    W W W W . . . . .
    W W W W W . . . .
  goal: opposite
lines:
  - moves: |
      a5-b5 a3-a5-c5 c5-d4 d1-d3-d5 a1-a3-a5-c5-e5 c2-c4-e4-c6
      a2-c2-c4-e4-e6 b4-b6-d6-f6 d5-f5-f7 b1-d1-d3-d5-f5-d7 c1-a3-a5-c5-c7-e7-g7 e6-g6-e8
      a4-c2-c4-e4-e6-g6-g8 d2-b4-b6-d6-d8-f8-h8 e1-d2 d2-b4-b6-d6-d8-f8-h6 b2-b4-b6-d6-d8-f8 f7-f9
      b3-d3-d5-f5-f7-h7-h9 b5-c4 c3-c5-c7-e7-e9-g9-i7 c4-e4-e6-g6-i6-i8 d4-d5 c6-e4-e6-g6-i6
      d7-e6 d5-f5-f7-h7 i6-i5 e5-e7-e9-g9-i9 e6-g6-i6 f6-e7
      e7-e9-g9 e8-e9
current: {line: 1, move: 32}

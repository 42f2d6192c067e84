format: 1
name: "Fifteen men, six directions: a solution"
about: "Best found: 31 moves; at least 24 are needed."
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
      c3-d3 d2-d4 a4-c4-e4 c1-c3-e3-c5 a1-c1-c3-e3-e5 b3-b5-d5-f5
      e5-d6 d4-f4-f6 a2-a4-c4-c6-e6-g6 a3-c1-c3-e3-e5-g5-g7 e1-c1-c3-e3-e5-g5-e7 b1-b3-b5-d5-d7-f7-h7
      f6-h6-f8 b2-d2-d4-f4-f6-h6-h8 d1-b3-b5-d5-d7-f7-h5 g6-g8-i6 a5-c3-e3-e5-g5-i5-i7-g9 b4-c3
      c2-c4-c6-e6-e8-g8-i8 c3-e3-e5-g5-i5-i7-i9 d3-e3 e3-e5-g5-i5-i7 e4-d5 c5-e5-g5-i5
      h5-h6 d5-d7-f7-f9-h9 d6-e6 f5-d7-f7-f9 e6-e8 e7-e9
      e8-g8
current: {line: 1, move: 31}

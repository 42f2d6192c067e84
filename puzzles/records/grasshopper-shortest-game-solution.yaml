format: 1
name: "The shortest game of Grasshopper: a solution"
about: "Best found: 25 moves; at least 23 are needed."
record:
  name: The shortest game of Grasshopper
  about: Both players help one of them to win.
  par: 24
  source: "G. Bell, The Shortest Game of Chinese Checkers and Related Problems, 2009"
  variant:
    name: Grasshopper
    about: "Halma on a chessboard, with ten men a side."
    board: {lattice: square, size: [8, 8]}
    players: [white, black]
    pieces:
      man: {symbols: [W, B]}
    start: |
      . . . . B B B B
      . . . . . B B B
      . . . . . . B B
      . . . . . . . B
      W . . . . . . .
      W W . . . . . .
      W W W . . . . .
      W W W W . . . .
    goal: opposite
    moves:
      - step: all
      - jump: all
  turns: alternate
lines:
  - moves: |
      a3-b4 g8-e6 a1-a3-c5 e8-d7 a2-c4-c6-e8-g8 g7-e7-e5
      a4-c4-c6-e8 h6-f6-d4 b4-d6-f6-h6 h7-f5-d5-b5 b1-d3-d5-f5-h7 f8-d8-d6-f4
      b2-b4-d6-d8-f8 f7-d5-f5-f3 c5-e3-g5-g7 h8-f6-d6 d1-b1-d3-d5-f7 h5-g5
      b3-d1-b1-d3-d5-f5-h5 g6-f5 c1-d2 g5-e3 c2-e2-e4-g6 f4-e4
      d2-f4-f6-h8
current: {line: 1, move: 25}

extends: halma
name: Grasshopper
about: Halma on a chessboard, with ten men a side.
board: square-8
start: |
  . . . . B B B B
  . . . . . B B B
  . . . . . . B B
  . . . . . . . B
  W . . . . . . .
  W W . . . . . .
  W W W . . . . .
  W W W W . . . .

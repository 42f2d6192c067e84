# After the game by Dan Troyka (2000).
name: Breakthrough
about: Bring one pawn to the far row. Pawns go straight or diagonally forward, and capture only diagonally.
board: {lattice: square, size: [8, 8]}
players: [white, black]
pieces:
  pawn: {symbols: [W, B]}
moves:
  - step: forward
  - {step: diagonal, only: forward, onto: enemy}
rules: {stuck: loses}
win: [{reach: last_row}]
start: |
  B B B B B B B B
  B B B B B B B B
  . . . . . . . .
  . . . . . . . .
  . . . . . . . .
  . . . . . . . .
  W W W W W W W W
  W W W W W W W W
assumptions:
  - A player who has no pawn left cannot move, and so loses.

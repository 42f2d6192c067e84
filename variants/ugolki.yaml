name: Ugolki
about: The Russian game of corners. Men move and hop along rows and columns only.
board: square-8
players: [white, black]
pieces: men
moves: # these take the place of the piece set's
  - step: orthogonal
  - jump: orthogonal
rules:
  equal_turns: true # black may answer white's last move, and draw
  leave_home_by: 40
start: |
  . . . . B B B B
  . . . . B B B B
  . . . . B B B B
  . . . . . . . .
  . . . . . . . .
  W W W W . . . .
  W W W W . . . .
  W W W W . . . .
goal: opposite

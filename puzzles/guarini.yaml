# A `leap` of [1, 2] is the move of a knight.
name: Guarini's knights
about: Swap the white knights with the black ones.
par: 16
source: H. E. Dudeney, Amusements in Mathematics, 1917
variant:
  board: {lattice: square, size: [3, 3]}
  players: [white, black]
  pieces:
    knight: {symbols: [W, B]}
  moves:
    - leap: [1, 2]
start: |
  B . B
  . . .
  W . W
goal: opposite

name: Fore and aft
about: Swap the two colours through the one empty cell.
par: 46
source: H. E. Dudeney, 1898
variant:
  board:
    lattice: square
    map: |
      . . . - -
      . . . - -
      . . . . .
      - - . . .
      - - . . .
  players: [white, black]
  pieces:
    man: {symbols: [W, B]}
  moves:
    - step: orthogonal
    - {jump: orthogonal, chain: false}
start: |
  W W W - -
  W W W - -
  W W . B B
  - - B B B
  - - B B B
goal: opposite

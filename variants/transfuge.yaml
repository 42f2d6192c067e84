# After the game by Gattermeyer and Kapp (Selecta, 2005). The outline, turning within a chain,
# passing and draws are our assumptions.
name: Le transfuge
about: Cross the board, and rebuild your army on the far side with the large pieces behind the small ones.
board: {lattice: diamond, rows: [6, 5, 6, 5, 6, 5, 6, 5, 6]}
players: [light, dark]
pieces:
  large: {symbols: [L, D]}
  small: {symbols: [l, d], size: 0.7}
moves:
  - step: all
  - {jump: all, span: run} # over an unbroken line of pieces, of any length
start: |
  D D D D D D
   d d d d d
  . . . . . .
   . . . . .
  . . . . . .
   . . . . .
  . . . . . .
   l l l l l
  L L L L L L
goal: opposite # the start, turned half way round

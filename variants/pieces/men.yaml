# A set may have symbols for more players than a variant uses.
name: Halma men
pieces:
  man: {symbols: [W, B, R, G]}
moves:
  - step: all
  - jump: all

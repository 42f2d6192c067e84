# A piece set, with the moves that go with it. Each kind has a symbol for each player.
name: The pieces of Le transfuge
pieces:
  large: {symbols: [L, D]}
  small: {symbols: [l, d], size: 0.7}
moves:
  - step: all
  - {jump: all, span: run}

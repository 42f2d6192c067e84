name: Marbles in six colours
pieces:
  marble: {symbols: [R, B, G, Y, P, O]}
moves:
  - step: all
  - jump: all

name: The educated frogs
about: Swap the colours, and the empty cell with them. A frog may hop over one or two others.
par: 10
source: H. E. Dudeney, Amusements in Mathematics, 1917
variant:
  board: {lattice: square, size: [7, 1]}
  players: [white, black]
  pieces:
    frog: {symbols: [W, B]}
  moves:
    - step: [e, w]
    - {jump: [e, w], span: 2, chain: false}
start: |
  . W W W B B B
goal: |
  B B B W W W .

board:
  lattice: lines
  cells: {
    a5: [0, 0], b5: [1, 0], c5: [2, 0], d5: [3, 0], e5: [4, 0],
    a4: [0, 1], b4: [1, 1], c4: [2, 1], d4: [3, 1], e4: [4, 1],
    a3: [0, 2], b3: [1, 2], c3: [2, 2], d3: [3, 2], e3: [4, 2],
    a2: [0, 3], b2: [1, 3], c2: [2, 3], d2: [3, 3], e2: [4, 3],
    a1: [0, 4], b1: [1, 4], c1: [2, 4], d1: [3, 4], e1: [4, 4]
    }
  lines:
    - [a5, b5, c5, d5, e5]
    - [a4, b4, c4, d4, e4]
    - [a3, b3, c3, d3, e3]
    - [a2, b2, c2, d2, e2]
    - [a1, b1, c1, d1, e1]
    - [a1, a2, a3, a4, a5]
    - [b1, b2, b3, b4, b5]
    - [c1, c2, c3, c4, c5]
    - [d1, d2, d3, d4, d5]
    - [e1, e2, e3, e4, e5]
    - [a1, b2, c3, d4, e5]
    - [a5, b4, c3, d2, e1]
players: [white, black]
pieces:
  man: {symbols: [W, B]}
moves:
  - step: all
  - jump: all
start: BBBBB ..... ..... ..... WWWWW # one row, in the order of the cells
goal: WWWWW ..... ..... ..... BBBBB

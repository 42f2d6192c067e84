# A goal script with `targets` lists the goal's positions, so the solver can search from both ends.
name: Five in a row
about: Line the men up along any row, column or diagonal.
par: 6
source: Proved by Transfuge's solver
variant:
  board: {lattice: square, size: [6, 6]}
  pieces: men
start: {cells: {W: [a1, b1, a2, f5, e6]}}
goal: {script: in-a-row, params: {symbol: W, length: 5}}

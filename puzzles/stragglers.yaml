# A setup script places the pieces. Change the seed for another puzzle.
name: Stragglers
about: Gather the scattered men in the top right corner.
par: 8
source: Proved by Transfuge's solver
variant:
  board: {lattice: square, size: [6, 6]}
  pieces: men
start: {script: scatter, params: {pieces: WWWWWW, seed: 7}}
goal: {cells: {W: [f6, e6, d6, f5, e5, f4]}}

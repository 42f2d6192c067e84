board: {lattice: lines, cells: {a: [0, 0], b: [0, 0]}, lines: [[a, b, a]]}
pieces: men
start: W.
goal: .W

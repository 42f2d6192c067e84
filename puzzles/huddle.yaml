# A goal script with `reached` can ask anything. The solver then searches forward only.
name: Huddle
about: Bring the men together, so that they form one connected group.
par: 7
source: Proved by Transfuge's solver
variant:
  board: {lattice: square, size: [6, 6]}
  pieces: men
start: {cells: {W: [a1, f1, a6, f6, c3]}}
goal: {script: connected}

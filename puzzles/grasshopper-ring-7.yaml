# A `lines` board has any shape. A line that ends on its first cell is a ring.
name: 7 grasshoppers on a ring
about: Reverse their order round the ring.
par: 15
source: H. E. Dudeney, Amusements in Mathematics, 1917
variant:
  board:
    lattice: lines
    cells:
      p0: [0.0, -1.6]
      p1: [1.13, -1.13]
      p2: [1.6, 0.0]
      p3: [1.13, 1.13]
      p4: [0.0, 1.6]
      p5: [-1.13, 1.13]
      p6: [-1.6, 0.0]
      p7: [-1.13, -1.13]
    lines:
      - [p0, p1, p2, p3, p4, p5, p6, p7, p0]
  pieces:
    hopper_a: {symbols: [A], label: A}
    hopper_b: {symbols: [B], label: B}
    hopper_c: {symbols: [C], label: C}
    hopper_d: {symbols: [D], label: D}
    hopper_e: {symbols: [E], label: E}
    hopper_f: {symbols: [F], label: F}
    hopper_g: {symbols: [G], label: G}
  moves:
    - step: all
    - {jump: all, chain: false}
start: |
  . A B C D E F G
goal: |
  . G F E D C B A

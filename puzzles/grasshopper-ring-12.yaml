# A `lines` board has any shape. A line that ends on its first cell is a ring.
name: 12 grasshoppers on a ring
about: Reverse their order round the ring.
par: 44
source: H. E. Dudeney, Amusements in Mathematics, 1917
variant:
  board:
    lattice: lines
    cells:
      p0: [0.0, -2.6]
      p1: [1.21, -2.3]
      p2: [2.14, -1.48]
      p3: [2.58, -0.31]
      p4: [2.43, 0.92]
      p5: [1.72, 1.95]
      p6: [0.62, 2.52]
      p7: [-0.62, 2.52]
      p8: [-1.72, 1.95]
      p9: [-2.43, 0.92]
      p10: [-2.58, -0.31]
      p11: [-2.14, -1.48]
      p12: [-1.21, -2.3]
    lines:
      - [p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p0]
  pieces:
    hopper_a: {symbols: [A], label: A}
    hopper_b: {symbols: [B], label: B}
    hopper_c: {symbols: [C], label: C}
    hopper_d: {symbols: [D], label: D}
    hopper_e: {symbols: [E], label: E}
    hopper_f: {symbols: [F], label: F}
    hopper_g: {symbols: [G], label: G}
    hopper_h: {symbols: [H], label: H}
    hopper_i: {symbols: [I], label: I}
    hopper_j: {symbols: [J], label: J}
    hopper_k: {symbols: [K], label: K}
    hopper_l: {symbols: [L], label: L}
  moves:
    - step: all
    - {jump: all, chain: false}
start: |
  . A B C D E F G H I J K L
goal: |
  . L K J I H G F E D C B A

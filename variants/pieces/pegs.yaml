# `orthogonal` suits a square board; on `hex`, give the variant `moves` of its own.
name: Solitaire pegs
pieces:
  peg: {symbols: [o]}
moves:
  - {jump: orthogonal, capture: true}

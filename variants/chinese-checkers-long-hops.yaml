extends: chinese-checkers
name: Chinese checkers, long hops
about: A marble may hop over one at any distance, and lands as far behind it.
moves:
  - step: all
  - {jump: all, span: mirror}

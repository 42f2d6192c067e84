# A filter script forbids moves that no option can.
extends: transfuge
name: Le transfuge, no retreat
about: No move may end more than one row nearer home than it began.
rules:
  filter: {script: no-retreat, params: {rows: 1}}

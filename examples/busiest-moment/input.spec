n in 1..2e5
repeat n: l in 0..1e9, r in l..1e9

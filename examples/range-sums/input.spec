n in 1..2e5, q in 1..2e5
a[n] in -1e9..1e9
repeat q:
    either: 1, at in 1..n, x in -1e9..1e9
    or: 2, l in 1..n, r in l..n

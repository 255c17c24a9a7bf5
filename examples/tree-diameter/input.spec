n in 1..2e5
tree n, weight in 1..1e9

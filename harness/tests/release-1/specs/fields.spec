n, m in 2..4                      # a comment
x in 0.00..9.99
a[n] in -1e9..1e9 distinct sorted
b[n] in 1..9 descending
p[n] permutation
q[n] permutation from 0
s[n] in "a-c", t[1..3] in "+-*/"
c in "a-z", square in "a-h" "1-8"
op in "add" | "remove"
"ask", 2
u[n] in "xy" with 1 "y"
parent[n-1] in 1..i
k in min(n, m) % 2..max(n, m) * 3 / 2 + len(t) - 1
big in 2*10^5..200_001

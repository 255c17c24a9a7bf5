n in 3..5, m in n-1..n
tree n, weight in 1..9
tree n from 0
graph n with m edges
graph n with m edges connected simple
graph n with m edges directed acyclic
graph n with 1 edges loops

n in 1..1e5, m in 0..min(2e5, n*(n-1)/2)
graph n with m edges directed acyclic simple

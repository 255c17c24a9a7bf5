t in 1..3
cases t:
    n in 1..4, s[1..4] in "a"
    sum n * 2 <= 12
    sum len(s) <= 6
    repeat n distinct: l in 1..4, r in l..4
    blank
repeat 2:
    either: "add", u, v in 1..3
    or: "clear"
a, b in 1..3
require a != b and a < 3 or a == 3 and b >= 2
require b > 0 and a <= 3
repeat 1..2 until "0 0": y, z in 1..9
repeat 1..2 until eof: w in 1..9

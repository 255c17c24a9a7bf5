n in 2..1e5
repeat n distinct: x in -10000.000..10000.000, y in -10000.000..10000.000

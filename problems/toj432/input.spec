n in 1..1000, m in 1..1000
person_x in 1..n, person_y in 1..m
door_x in 1..n, door_y in 1..m
fires in 0..n*m-2
repeat fires distinct:
    x in 1..n, y in 1..m
    require x != person_x or y != person_y
    require x != door_x or y != door_y

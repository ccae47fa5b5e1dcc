[M2] (cellwire)
#R B3/S23
#G 40
#C Name: Glider
#C Author: Richard Guy
#C The smallest spaceship, and the most common. It flies diagonally: speed c/4.
$...*$....*$..***$
4 0 0 0 1
5 2 0 0 0
6 3 0 0 0
7 0 0 0 4

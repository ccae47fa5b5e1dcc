[M2] (cellwire)
#R B36/S23:T9,8
#C Name: HighLife replicator
#C Author: Nathan Thompson
#C Under HighLife it makes 2 copies of itself in 12 generations.
$$$$$$.......*$......*$
4 0 0 0 1
5 0 0 0 2
6 0 0 0 3
$$$$$***$..*$..*$
4 0 0 5 0
5 0 0 6 0
6 0 0 7 0
......*$......**$
4 0 9 0 0
5 0 10 0 0
6 0 11 0 0
.*$*$
4 13 0 0 0
5 14 0 0 0
6 15 0 0 0
7 4 8 12 16

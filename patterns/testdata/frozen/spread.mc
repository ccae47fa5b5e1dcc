[M2] (cellwire)
#R Frozen-Spread:K4*,2
#C Name: Spread
#@ @RULE Frozen-Spread
#@ @TABLE
#@ n_states:3
#@ neighborhood:oneDimensional
#@ symmetries:none
#@ 0,1,0,2
1 1 0 0 1
2 0 0 0 1
3 0 0 0 2
4 0 0 0 3
5 0 0 0 4
6 0 0 0 5
1 2 0 0 0
2 0 0 7 0
3 0 0 8 0
4 0 0 9 0
5 0 0 10 0
6 0 0 11 0
7 6 12 0 0

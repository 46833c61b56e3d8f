"""The empirical Rademacher complexity and the VC dimension of a class on given points."""

"""Write Coq, run it, and ask its kernel what a theorem rests on."""

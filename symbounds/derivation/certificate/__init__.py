"""Write any derivation out as a Coq proof, with one lemma for each step."""

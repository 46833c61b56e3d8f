"""Proofs, witnesses and the words of a finding."""

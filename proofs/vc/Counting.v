(** * Bounds by counting

    There are only 2^m labellings of m points, so the growth function is at
    most 2^m. *)

From Symbounds Require Export Sauer.

Theorem growth_trivial {Z I} (F : I -> Z -> R) m :
  inhabited I -> binary_class F -> 0 <= INR m -> growth F m <= 2 ^ m.
Proof.
  intros _ _ _. apply growth_le; [apply pow_le; lra |].
  intros s. apply count_range.
Qed.

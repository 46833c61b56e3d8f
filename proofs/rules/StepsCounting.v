(** * Step lemmas: what a finite size implies *)

From Symbounds Require Import Counting.

Theorem finite_vc_if_finite (I Z : Type) (N : R) (F : I -> Z -> R) :
  size_at_most F N -> inhabited I /\ binary_class F ->
  inhabited I /\ (exists k : R, vc_at_most F k).
Proof. intros ? [? _]. eauto using finite_vc_at_most. Qed.

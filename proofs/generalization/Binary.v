(** * Binary classification

    The Rademacher bound, applied to the 0-1 losses of a class with values
    +-1. Those losses have half the complexity of the class, which cancels the
    factor 2. *)

From Symbounds Require Export Rademacher MarginLosses.

Section Binary.
Context {Z I : Type} (D : law Z) (y : Z -> R) (F : I -> Z -> R) (m : nat).

Let losses i := error y (F i).

Theorem binary delta :
  sign_valued y -> inhabited I -> binary_class F -> margin_swappable D y F m ->
  1 <= INR m -> 0 < delta -> delta < 1 ->
  with_confidence (iid D m) delta (fun s => forall i,
    risk D y (F i) <= emp_risk y (F i) s + rad D F m
                      + sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  intros. eapply with_confidence_mono.
  - apply (rademacher D losses m 0 1); try routine.
    + apply errors_in_range.
    + now apply errors_swappable.
  - intros s gaps i. specialize (gaps i).
    rewrite (zero_one_loss_rad losses F y) in gaps by easy.
    unfold risk, emp_risk, losses in *. lra.
Qed.

Theorem binary_empirical delta :
  sign_valued y -> inhabited I -> binary_class F -> margin_swappable D y F m ->
  1 <= INR m -> 0 < delta -> delta < 1 ->
  with_confidence (iid D m) delta (fun s => forall i,
    risk D y (F i) <= emp_risk y (F i) s + emp_rad F s
                      + 3 * sqrt (ln (2 / delta) / (2 * INR m))).
Proof.
  intros. eapply with_confidence_mono.
  - apply (rademacher_empirical D losses m 0 1); try routine.
    + apply errors_in_range.
    + now apply errors_swappable.
  - intros s gaps i. specialize (gaps i).
    rewrite (zero_one_loss losses F y) in gaps by easy.
    unfold risk, emp_risk, losses in *. lra.
Qed.
End Binary.

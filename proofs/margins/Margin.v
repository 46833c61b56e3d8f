(** * Margin bounds, for a margin fixed in advance

    The Rademacher bound, applied to the ramp losses of a real-valued class.
    The risk is at most the mean ramp loss, and the ramp losses have at most
    [1 / rho] times the complexity of the class. The empirical form never takes
    the expected complexity of the class itself, so it needs a bound at each
    point only. *)

From Symbounds Require Export Rademacher MarginLosses.

Section Margin.
Context {Z I : Type} (D : law Z) (y : Z -> R) (F : I -> Z -> R) (m : nat).

Lemma risk_le_ramp_rad rho delta :
  inhabited I -> margin_swappable D y F m ->
  1 <= INR m -> 0 < delta < 1 -> 0 < rho ->
  with_confidence (iid D m) delta (fun s => forall i,
    risk D y (F i) <= emp_margin_loss y rho (F i) s
      + 2 * rad D (fun i => ramp_loss y rho (F i)) m + deviation m delta).
Proof.
  intros nonempty exchange size level rho_positive.
  eapply with_confidence_mono.
  - apply (rademacher D _ m 0 1 delta nonempty (ramp_losses_in_range y F rho));
      [now apply exchange | lra ..].
  - intros s gaps i. specialize (gaps i).
    rewrite (risk_le_ramp y D rho) by easy. unfold emp_margin_loss. lra.
Qed.

Lemma ramp_rad_le_emp_rad rho delta :
  sign_valued y -> inhabited I -> pointwise_bounded F ->
  1 <= INR m -> 0 < delta < 1 -> 0 < rho ->
  with_confidence (iid D m) delta (fun s =>
    rad D (fun i => ramp_loss y rho (F i)) m
    <= / rho * emp_rad F s + deviation m delta).
Proof.
  intros labels nonempty bounded_F size level rho_positive.
  eapply with_confidence_mono.
  - apply (expected_rademacher D _ m 0 1 delta nonempty
      (ramp_losses_in_range y F rho)); lra.
  - intros s. cbv beta.
    pose proof (ramp_losses_emp_rad_le y F rho s labels nonempty bounded_F).
    lra.
Qed.

Theorem margin rho delta :
  sign_valued y -> inhabited I -> bounded_class F ->
  margin_swappable D y F m ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < rho ->
  with_confidence (iid D m) delta (fun s => forall i,
    risk D y (F i) <= emp_margin_loss y rho (F i) s + 2 / rho * rad D F m
                      + sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  intros labels nonempty bounded_F. intros. eapply with_confidence_mono.
  - now apply (risk_le_ramp_rad rho).
  - intros s gaps i. specialize (gaps i).
    pose proof (ramp_losses_rad_le y F rho D m labels nonempty bounded_F). lra.
Qed.

Theorem margin_empirical rho delta :
  sign_valued y -> inhabited I -> pointwise_bounded F ->
  margin_swappable D y F m ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < rho ->
  with_confidence (iid D m) delta (fun s => forall i,
    risk D y (F i) <= emp_margin_loss y rho (F i) s + 2 / rho * emp_rad F s
                      + 3 * sqrt (ln (2 / delta) / (2 * INR m))).
Proof.
  intros. eapply with_confidence_halves.
  - apply (risk_le_ramp_rad rho); routine.
  - apply (ramp_rad_le_emp_rad rho); routine.
  - intros s. cbv beta. rewrite deviation_split by lra.
    intros gaps complexity i. specialize (gaps i). lra.
Qed.
End Margin.

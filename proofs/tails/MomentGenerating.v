(** * Moment generating functions

    These are the bounds from which Chernoff's method gives the tails of
    Bennett, Bernstein and Chernoff, and that of a sub-Gaussian sum. Bernstein's
    lemma is Bennett's, with a rational bound on [e^u - 1 - u]. *)

From Symbounds Require Export Bennett Subgaussian.

Lemma exp_remainder_le u :
  0 <= u -> (1 - u / 3) * (exp u - 1 - u) <= u ^ 2 / 2.
Proof.
  revert u. apply le_by_derivative with (fun u => (u + 2 + (u - 2) * exp u) / 3).
  { rewrite exp_0. field. }
  { intros u _. cbn [pow].
    eapply derivative_eq; [differentiate; lra | unfold Rsqr; field]. }
  apply le_by_derivative with (fun u => (1 + (u - 1) * exp u) / 3).
  { rewrite exp_0. field. }
  { intros u _. eapply derivative_eq; [differentiate; lra | unfold Rsqr; field]. }
  intros u _. pose proof (exp_above_tangent u 0) as tangent.
  rewrite exp_0 in tangent. lra.
Qed.

Section OneVariable.
Context {Z : Type} (D : law Z) (X : Z -> R).

Theorem bennett_lemma b variance t :
  at_most_above_mean D X b -> variance_at_most D X variance ->
  0 <= variance -> 0 < b -> 0 <= t ->
  D (fun z => exp (t * (X z - D X)))
  <= exp (variance * (exp (t * b) - 1 - t * b) / b ^ 2).
Proof.
  intros. rewrite (bennett_mgf_le D X b variance) by easy. apply exp_le. lra.
Qed.

Theorem bernstein_lemma b variance t :
  at_most_above_mean D X b -> variance_at_most D X variance ->
  0 <= variance -> 0 < b -> 0 <= t -> b * t < 3 ->
  D (fun z => exp (t * (X z - D X)))
  <= exp (t ^ 2 * variance / (2 * (1 - b * t / 3))).
Proof.
  intros. rewrite (bennett_lemma b variance) by easy. apply exp_le.
  apply le_div_iff; [lra |].
  assert (scale : 0 <= variance / b ^ 2) by (apply div_nonneg; nra).
  pose proof (exp_remainder_le (t * b) ltac:(nra)).
  replace (t ^ 2 * variance) with (variance / b ^ 2 * (t * b) ^ 2)
    by (field; lra).
  unfold Rdiv in *. nra.
Qed.

Theorem chernoff_moment m mu t :
  in_range X 0 1 -> mean_equals D X mu -> 1 <= INR m -> 0 <= mu -> mu <= 1 ->
  iid D m (fun s => exp (t * total X s)) <= exp (INR m * mu * (exp t - 1)).
Proof.
  intros range centre _ _ _. rewrite Rmult_assoc.
  rewrite (expect_ext _ _ (fun s => exp (total (fun z => t * X z) s)))
    by (intros; now rewrite total_scale).
  apply expect_exp_total_le, mean_at_most_bounded; try boundedness.
  apply (mean_exp_shift _ (t * mu) _ _ (unit_log_mgf D X mu t range centre));
    intros; lra.
Qed.
End OneVariable.

Section Sum.
Context {Z : Type} (laws : nat -> law Z) (X : nat -> Z -> R).

Lemma subgaussian_sum_moment_at_most mu m c t :
  subgaussian_terms laws X mu c m ->
  signed_mean_at_most (independent laws m)
    (fun s => exp (t * (indexed_total X s - sum_below m mu)))
    (exp (t ^ 2 * sum_squares c m / 2)).
Proof.
  intros light. apply signed_mean_of_nonnegative; [intro; apply exp_nonneg |].
  now apply subgaussian_total.
Qed.

Theorem subgaussian_sum_moment mu m c t :
  subgaussian_terms laws X mu c m -> 0 < sum_squares c m ->
  upper_mean (independent laws m)
    (fun s => exp (t * (indexed_total X s - sum_below m mu)))
  <= exp (t ^ 2 * sum_squares c m / 2).
Proof.
  intros light _.
  now apply upper_mean_le, exp_nonneg; apply subgaussian_sum_moment_at_most.
Qed.
End Sum.

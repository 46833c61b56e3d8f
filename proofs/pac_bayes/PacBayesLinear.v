(** * Two PAC-Bayes bounds that are linear in the empirical risk

    Each is a lower bound on [rate C q p]. It is at least
    [C (p - q) - p C^2 / 2], and the envelope up to 2 makes that hold for all
    [C] at once. By Hoeffding's lemma it is also at least [C (p - q) - C^2 / 8],
    which relaxes Catoni's bound. *)

From Symbounds Require Export PacBayes UnboundedMeans ElementaryBounds.

Lemma exp_opp_le_parabola c : 0 <= c -> exp (- c) <= 1 - c + c ^ 2 / 2.
Proof.
  replace (- c) with (0 - c) by ring. revert c.
  apply le_by_derivative with (fun c => exp (0 - c) - (1 + (0 - c))).
  - rewrite Rminus_0_r, exp_0. lra.
  - intros c _. cbn [pow]. eapply derivative_eq;
      [differentiate; lra | unfold Rsqr; field].
  - intros c _. pose proof (exp_ineq1_le (0 - c)). lra.
Qed.

Lemma le_lambda_of_rate C q p budget m : 1 <= INR m -> 0 < C < 2 ->
  0 <= p <= 1 -> rate C q p <= budget / INR m ->
  p <= (q + budget / (INR m * C)) / (1 - C / 2).
Proof.
  intros size ? range small.
  pose proof (ln_below_tangent _ (coin_mgf_positive C _ range)) as log.
  pose proof (exp_opp_le_parabola C ltac:(lra)).
  unfold rate in small. unfold coin_mgf at 2 in log.
  apply le_div_iff; [lra |]. apply Rmult_le_reg_l with C; [easy |].
  rewrite Rmult_plus_distr_l.
  replace (C * (budget / (INR m * C))) with (budget / INR m) by (field; lra).
  nra.
Qed.

Theorem pac_bayes_lambda {Z I} (D : law Z) (F : I -> Z -> R) (P : law I)
    m delta :
  inhabited I -> class_in_range F 0 1 -> prior_swappable D F P m ->
  1 <= INR m -> 0 < delta -> delta < 1 ->
  with_confidence (iid D m) delta (fun s =>
    forall (Q : posterior P) C, 0 < C -> C < 2 ->
    posterior_risk D F Q
    <= (posterior_emp_risk F Q s
        + (divergence Q + ln (2 * sqrt (INR m) / delta)) / (INR m * C))
       / (1 - C / 2)).
Proof.
  intros _ range fubini size positive _. eapply with_confidence_of_tail.
  - apply (Pr_envelope_large D F P m range size 2); routine.
  - intros s typical%Rnot_lt_le Q C ? ?.
    apply le_lambda_of_rate; [easy | easy | now apply posterior_risk_range |].
    apply posterior_rate_le_envelope with 2; routine.
Qed.

Lemma coin_mgf_le c p :
  0 <= p <= 1 -> 0 <= c -> coin_mgf c p <= exp (- c * p + c ^ 2 / 8).
Proof.
  intros range nonneg.
  replace (- c * p + _) with (- c + ((1 - p) * c + c ^ 2 / 8)) by lra.
  rewrite exp_plus.
  replace (coin_mgf c p) with (exp (- c) * (1 - (1 - p) + (1 - p) * exp c)).
  - apply Rmult_le_compat_l, two_values_mgf_le; auto using exp_nonneg; lra.
  - unfold coin_mgf. rewrite exp_Ropp. field. apply Rgt_not_eq, exp_pos.
Qed.

Lemma le_linear_of_catoni C q p budget m : 1 <= INR m -> 0 < C -> 0 <= p <= 1 ->
  p <= (1 - exp (- (C / INR m) * q - budget / INR m))
       / (1 - exp (- (C / INR m))) ->
  p <= q + C / (8 * INR m) + budget / C.
Proof.
  set (c := C / INR m). intros size ? range bound.
  assert (positive : 0 < c) by (apply Rdiv_lt_0_compat; lra).
  assert (exp (- c) < 1) by (rewrite <- exp_0; apply exp_increasing; lra).
  rewrite le_div_iff in bound by lra.
  assert (- c * q - budget / INR m <= - c * p + c ^ 2 / 8).
  { apply exp_le_inv. rewrite <- coin_mgf_le; unfold coin_mgf; lra. }
  replace (q + _ + _) with ((c * q + c ^ 2 / 8 + budget / INR m) / c)
    by (unfold c; field; lra).
  apply le_div_iff; lra.
Qed.

Theorem pac_bayes_linear {Z I} (D : law Z) (F : I -> Z -> R) (P : law I)
    m C delta :
  inhabited I -> class_in_range F 0 1 -> prior_swappable D F P m ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < C ->
  with_confidence (iid D m) delta (fun s => forall Q : posterior P,
    posterior_risk D F Q
    <= posterior_emp_risk F Q s + C / (8 * INR m)
       + (divergence Q + ln (1 / delta)) / C).
Proof.
  intros. assert (0 < C / INR m) by (apply Rdiv_lt_0_compat; lra).
  eapply with_confidence_mono; [now apply (catoni D F P m (C / INR m)) |].
  intros s bound Q. apply le_linear_of_catoni; auto using posterior_risk_range.
Qed.

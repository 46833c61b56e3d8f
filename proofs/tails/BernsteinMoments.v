(** * Bernstein's inequality under a condition on moments

    The exponential of [y] is at most [1 + y + y^2/2] plus the later terms of
    the series of its positive part. The first three are [(1 + (1 + y)^2) / 2],
    so every term is non-negative. The hypotheses bound their means by a
    geometric series, which makes the variable sub-gamma.

    A bounded function under the exponential needs only finitely many terms, up
    to an error that is as small as we like. *)

From Symbounds Require Export Subgaussian.

Section Series.
Let term x k := / INR (fact k) * x ^ k.

Let term_mono x y k : 0 <= x <= y -> 0 <= term x k <= term y k.
Proof.
  intros order. pose proof (inv_INR_nonneg (fact k)).
  pose proof (pow_le x k (proj1 order)). pose proof (pow_incr x y k order).
  unfold term. nra.
Qed.

Let series x : Un_cv (sum_f_R0 (term x)) (exp x) := proj2_sig (exist_exp x).

Let remainder_mono x y n : 0 <= x <= y ->
  sum_f_R0 (term y) n - sum_f_R0 (term x) n <= exp y - exp x.
Proof.
  intros order.
  apply (growing_ineq (fun n => sum_f_R0 (term y) n - sum_f_R0 (term x) n)).
  - intros k. cbn [sum_f_R0]. pose proof (term_mono x y (S k) order). lra.
  - apply CV_minus; apply series.
Qed.

Let exp_negative_le y : y <= 0 -> exp y <= 1 + y + y ^ 2 / 2.
Proof.
  intros negative. pose proof (remainder_mono 0 (- y) 2 ltac:(lra)) as cut.
  rewrite exp_0 in cut. unfold term in cut. cbn in cut.
  assert (exp y * exp (- y) = 1) by now rewrite <- exp_plus, Rplus_opp_r, exp_0.
  assert (1 <= (1 + y + y ^ 2 / 2) * (1 - y + y ^ 2 / 2))
    by (pose proof (pow2_ge_0 (y ^ 2)); lra).
  assert (0 <= 1 + y + y ^ 2 / 2) by (pose proof (pow2_ge_0 (1 + y)); lra).
  pose proof (exp_pos (- y)). apply Rmult_le_reg_r with (exp (- y)); nra.
Qed.

Definition exp_majorant n y :=
  (1 + (1 + y) ^ 2) / 2
  + sum_below n (fun k => / INR (fact (3 + k)) * Rmax 0 y ^ (3 + k)).

Lemma exp_majorant_nonneg n y : 0 <= exp_majorant n y.
Proof.
  apply Rplus_le_le_0_compat; [pose proof (pow2_ge_0 (1 + y)); lra |].
  apply sum_below_nonneg. intros.
  apply Rmult_le_pos; [apply inv_INR_nonneg | apply pow_le, Rmax_l].
Qed.

Lemma exp_below_majorant M eta : 0 < eta ->
  exists n, forall y, Rmin (exp y) M <= exp_majorant n y + eta.
Proof.
  intros slack. destruct (series (Rabs M) eta slack) as [n close].
  specialize (close (2 + n)%nat ltac:(lia)). exists n. intros y.
  unfold exp_majorant. destruct (Rle_dec y 0) as [negative | positive].
  { rewrite Rmin_l, exp_negative_le, sum_below_zero; [lra | | easy].
    intros. rewrite Rmax_left by easy. cbn [Nat.add pow]. ring. }
  replace (_ / 2 + _) with (sum_f_R0 (term y) (2 + n)).
  2: { rewrite Rmax_right by lra. clear. induction n as [| n IH].
       - unfold term. cbn. lra.
       - cbn [Nat.add sum_f_R0 sum_below] in *. rewrite IH. unfold term. lra. }
  set (x := Rmin y (Rabs M)).
  assert (0 <= x <= y /\ 0 <= x <= Rabs M) as [under_y under_M].
  { pose proof (Rabs_pos M). unfold x, Rmin. destruct Rle_dec; lra. }
  assert (Rmin (exp y) M <= exp x).
  { unfold x. apply (Rmin_case y); [apply Rmin_l |].
    rewrite Rmin_r, <- exp_ineq1_le. split_Rabs; lra. }
  pose proof (remainder_mono _ _ (2 + n) under_M).
  pose proof (sum_Rle _ _ (2 + n) (fun k _ => proj2 (term_mono x y k under_y))).
  apply Rabs_def2 in close. lra.
Qed.
End Series.

Section Moments.
Context {Z : Type} (D : law Z) (X : Z -> R) (mu v b : R).
Hypothesis second : mean_and_variance D X mu v.
Hypothesis higher : bernstein_moments D X mu v b.

Lemma mean_exp_majorant t n : 0 < t -> b * t < 1 ->
  mean_at_most D (fun z => exp_majorant n (t * (X z - mu)))
               (1 + v * t ^ 2 / (2 * (1 - b * t)) * (1 - (b * t) ^ S n)).
Proof.
  intros positive small. induction n as [| n IH].
  { apply (mean_at_most_affine D (t ^ 2 / 2) (1 / 2) _ _ (second (mu - / t)));
      [nra | intros; right; unfold exp_majorant; cbn; field; lra |].
    right. field. lra. }
  set (k := (3 + n)%nat). set (scale := / INR (fact k) * t ^ k).
  assert (nonneg : 0 <= scale).
  { apply Rmult_le_pos; [apply inv_INR_nonneg | apply pow_le; lra]. }
  assert (next : mean_at_most D (fun z => scale * Rmax 0 (X z - mu) ^ k)
                                (v * t ^ 2 * (b * t) ^ S n / 2)).
  { apply (mean_at_most_affine D scale 0 _ _ (higher k ltac:(lia)) nonneg);
      [intros; lra |].
    replace (k - 2)%nat with (S n) by lia. unfold scale.
    change (t ^ k) with (t * (t * t ^ S n)). rewrite Rpow_mult_distr.
    right. field. apply INR_fact_neq_0. }
  eapply mean_at_most_mono; [eapply mean_at_most_add | |].
  3: exact IH. 3: exact next.
  - intros z. apply exp_majorant_nonneg.
  - intros z. apply Rmult_le_pos, pow_le, Rmax_l. easy.
  - intros z. unfold exp_majorant, scale. cbn [sum_below]. fold k.
    rewrite Rmult_assoc, <- Rpow_mult_distr, <- RmaxRmult, Rmult_0_r; lra.
  - right. cbn [pow]. field. lra.
Qed.

Lemma moments_subgamma : 0 <= v -> 0 <= b -> subgamma D X mu v b.
Proof.
  intros spread scale t [positive | <-] small.
  2: { apply mean_at_most_const. intros z. apply exp_le. lra. }
  apply mean_at_most_truncations; [intros; apply exp_nonneg |]. intros M.
  apply le_of_slack. intros eta slack.
  destruct (exp_below_majorant M eta slack) as [n under].
  apply mean_at_most_bounded.
  { apply (bounded_truncation _ 0). intros. apply exp_nonneg. }
  apply (mean_at_most_affine D 1 eta _ _
           (mean_exp_majorant t n positive small));
    [lra | intros z; now rewrite Rmult_1_l |].
  set (psi := v * t ^ 2 / _). assert (0 <= psi) by (apply div_nonneg; nra).
  pose proof (exp_ineq1_le psi). pose proof (pow_le (b * t) (S n) ltac:(nra)).
  nra.
Qed.
End Moments.

Theorem bernstein_moment {Z} (D : law Z) X mu m variance b epsilon :
  mean_and_variance D X mu variance -> bernstein_moments D X mu variance b ->
  1 <= INR m -> 0 <= epsilon -> 0 < variance -> 0 < b ->
  Pr (iid D m) (fun s => mean X s - mu >= epsilon)
  <= exp (- INR m * epsilon ^ 2 / (2 * (variance + b * epsilon))).
Proof. intros. apply subgamma_tail; [apply moments_subgamma | ..]; routine. Qed.

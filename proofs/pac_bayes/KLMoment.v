(** * Maurer's moment bound, for kl itself

    For one mean p strictly between 0 and 1, exp (m kl (q, p)) is bounded and
    convex in q, so each draw may be replaced by a coin (PacBayesMoment.v). It
    turns the probability of a sequence of tosses into that under the coin of
    bias q, which is at most 2 sqrt m times that under the Krichevsky-Trofimov
    mixture.

    If the mean is 0 or 1, the sample mean equals it almost surely, and the
    divergence is 0. [bernoulli_kl] has no meaning there, so the theorem
    multiplies it by the indicator of 0 < p < 1. *)

From Symbounds Require Export PacBayesMoment.

Lemma kl_term_le q p : 0 <= q <= 1 -> 0 < p -> q * ln (q / p) <= / p.
Proof.
  intros [[positive | <-] small] p_positive;
    pose proof (Rinv_0_lt_compat p p_positive); [| lra].
  pose proof (exp_ineq1_le (ln (q / p))) as tangent.
  rewrite exp_ln in tangent by now apply Rdiv_lt_0_compat.
  assert (ln (q / p) <= / p) by nra. nra.
Qed.

Lemma kl_term_convex p q q' t :
  0 < p -> 0 <= q -> 0 <= q' -> 0 <= t <= 1 ->
  (q + t * (q' - q)) * ln ((q + t * (q' - q)) / p)
  <= (1 - t) * (q * ln (q / p)) + t * (q' * ln (q' / p)).
Proof.
  intros positive left right between. set (u := q + t * (q' - q)).
  destruct (Rlt_le_dec 0 u) as [inside | zero].
  - pose proof (young_inequality q p (ln (u / p)) left positive) as at_left.
    pose proof (young_inequality q' p (ln (u / p)) right positive) as at_right.
    rewrite exp_ln in at_left, at_right by now apply Rdiv_lt_0_compat.
    replace (p * (u / p)) with u in * by (field; lra).
    apply (Rmult_le_compat_l (1 - t)) in at_left; [| lra].
    apply (Rmult_le_compat_l t) in at_right; [| lra]. unfold u in *. lra.
  - assert (0 <= (1 - t) * q /\ 0 <= t * q') as [] by (split; nra).
    rewrite <- !Rmult_assoc. unfold u in *.
    replace ((1 - t) * q) with 0 by lra. replace (t * q') with 0 by lra.
    replace (q + t * (q' - q)) with 0 by lra. lra.
Qed.

Definition exp_kl (m : nat) (p q : R) : R := exp (INR m * bernoulli_kl q p).

Lemma exp_kl_le m p q :
  0 < p < 1 -> 0 <= q <= 1 -> exp_kl m p q <= exp (INR m * (/ p + / (1 - p))).
Proof.
  intros. apply exp_le, Rmult_le_compat_l; [apply pos_INR |].
  apply Rplus_le_compat; apply kl_term_le; lra.
Qed.

Lemma exp_kl_convex m p q q' t :
  0 < p < 1 -> 0 <= q <= 1 -> 0 <= q' <= 1 -> 0 <= t <= 1 ->
  exp_kl m p (q + t * (q' - q))
  <= (exp_kl m p q' - exp_kl m p q) * t + exp_kl m p q.
Proof.
  intros ? ? ? between. unfold exp_kl.
  assert (convex : bernoulli_kl (q + t * (q' - q)) p
                   <= (1 - t) * bernoulli_kl q p + t * bernoulli_kl q' p).
  { unfold bernoulli_kl.
    replace (1 - (q + t * (q' - q))) with (1 - q + t * (1 - q' - (1 - q)))
      by ring.
    pose proof (kl_term_convex p q q' t).
    pose proof (kl_term_convex (1 - p) (1 - q) (1 - q') t). lra. }
  apply (Rmult_le_compat_l _ _ _ (pos_INR m)) in convex.
  set (x := INR m * bernoulli_kl q p). set (x' := INR m * bernoulli_kl q' p).
  transitivity (exp (x + t * (x' - x))); [apply exp_le; unfold x, x'; lra |].
  replace x' with (x + (x' - x)) at 2 by ring. rewrite !exp_plus.
  generalize (exp_below_chord t (x' - x) between) (exp_pos x). intuition nra.
Qed.

Lemma kl_term_likelihood p a n :
  0 < p -> 0 < n ->
  p ^ a * exp (n * (INR a / n * ln (INR a / n / p))) = (INR a / n) ^ a.
Proof.
  intros ? ?.
  replace (n * _) with (INR a * ln (INR a / n / p)) by (field; lra).
  rewrite <- pow_exp. destruct a as [| a]; [cbn [pow]; ring |].
  pose proof (lt_0_INR _ (Nat.lt_0_succ a)).
  rewrite exp_ln, <- Rpow_mult_distr by auto using Rdiv_lt_0_compat.
  f_equal. field. lra.
Qed.

Lemma exp_kl_likelihood_le p a b :
  0 < p < 1 -> 1 <= INR (a + b) ->
  p ^ a * (1 - p) ^ b * exp_kl (a + b) p (INR a / INR (a + b))
  <= 2 * sqrt (INR (a + b)) * mixture a b.
Proof.
  intros range size. pose proof (plus_INR a b).
  pose proof (pos_INR a). pose proof (pos_INR b).
  rewrite <- (likelihood_le_mixture (INR a / INR (a + b)));
    [| split; [apply div_nonneg | apply div_le_iff]; lra | now apply INR_le].
  unfold exp_kl, bernoulli_kl.
  replace (1 - INR a / _) with (INR b / INR (a + b))
    by (rewrite plus_INR; field; lra).
  rewrite Rmult_plus_distr_l, exp_plus.
  rewrite <- (kl_term_likelihood p a), <- (kl_term_likelihood (1 - p) b); lra.
Qed.

Section Moment.
Context {Z : Type} (D : law Z) (X : Z -> R) (m : nat).

Lemma expect_exp_kl_le p :
  in_range X 0 1 -> 1 <= INR m -> p = D X -> 0 < p < 1 ->
  iid D m (fun s => exp_kl m p (mean X s)) <= 2 * sqrt (INR m).
Proof.
  intros range size centre proper. set (top := exp (INR m * (/ p + / (1 - p)))).
  set (phi x := Rmin (exp_kl m p (x / INR m)) top).
  assert (share : forall x, 0 <= x <= INR m -> 0 <= x / INR m <= 1).
  { split; [apply div_nonneg | apply div_le_iff]; lra. }
  assert (inside : forall x, 0 <= x <= INR m -> phi x = exp_kl m p (x / INR m)).
  { intros x ?. apply Rmin_left, exp_kl_le; auto. }
  rewrite (expect_ext _ _ (fun s => phi (total X s))).
  2: { intros s. rewrite inside; [easy |].
       split; [apply total_nonneg, range | now apply total_le_size]. }
  apply expect_convex_le; [easy | | |].
  - apply (in_range_bounded _ 0 top). intros x.
    split; [apply Rmin_glb; apply exp_nonneg | apply Rmin_r].
  - intros x t ? ? ?. rewrite !inside by lra.
    replace ((x + t) / INR m)
      with (x / INR m + t * ((x + 1) / INR m - x / INR m)) by lra.
    apply exp_kl_convex; try apply share; lra.
  - intros a b length.
    rewrite inside by (split; [apply pos_INR | apply le_INR; lia]).
    rewrite <- centre, <- length in *. now apply exp_kl_likelihood_le.
Qed.

Lemma kl_integrand_bounded p :
  in_range X 0 1 -> 1 <= INR m ->
  bounded (fun s : sample Z m =>
    exp (INR m * (indicator (0 < p < 1) * bernoulli_kl (mean X s) p))).
Proof.
  intros range size. unfold indicator. destruct (decide _).
  - apply (in_range_bounded _ 0 (exp (INR m * (/ p + / (1 - p))))). intros s.
    rewrite Rmult_1_l. split; [apply exp_nonneg |].
    now apply exp_kl_le, mean_between.
  - apply (bounded_ext _ (fun _ => exp 0)), bounded_const.
    intros s. f_equal. ring.
Qed.

Theorem kl_moment :
  in_range X 0 1 -> 1 <= INR m ->
  iid D m (fun s =>
    exp (INR m * (indicator (0 < D X < 1) * bernoulli_kl (mean X s) (D X))))
  <= 2 * sqrt (INR m).
Proof.
  intros range size. unfold indicator. destruct (decide _) as [proper | _].
  - rewrite <- (expect_exp_kl_le (D X)) by easy.
    apply Req_le, expect_ext. intros s. now rewrite Rmult_1_l.
  - rewrite (expect_ext _ _ (fun _ => exp 0)) by (intros; f_equal; ring).
    rewrite expect_const, exp_0. pose proof (le_sqrt 1 (INR m)). lra.
Qed.
End Moment.

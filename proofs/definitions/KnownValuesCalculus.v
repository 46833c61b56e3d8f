(** * The words of DefinitionsCalculus.v give the known values

    Both ends of a sum or a product count. The integral of a continuous function
    is the gain of its primitive, and so is Riemann's. An improper integral is
    finite or not as it should be. *)

From Symbounds Require Export Integrals.
From Symbounds Require Import RulesFacts.

Lemma whole_natural x n : x = INR n -> whole x = n.
Proof. intros ->. apply INR_eq, INR_whole; [integer | apply pos_INR]. Qed.

Example no_terms f a :
  sum_between f a (a - 1) = 0 /\ product_between f a (a - 1) = 1.
Proof.
  unfold sum_between, product_between.
  now rewrite (whole_natural _ 0) by (cbn; lra).
Qed.

Example three_terms f :
  sum_between f (-1) 1 = f (-1) + f 0 + f 1 /\
  product_between f (-1) 1 = f (-1) * f 0 * f 1.
Proof.
  unfold sum_between, product_between.
  rewrite (whole_natural _ 3) by (cbn; lra).
  cbn. replace (-1 + (1 + 1)) with 1 by lra. replace (-1 + 1) with 0 by lra.
  rewrite Rplus_0_r with (r := -1). split; ring.
Qed.

Example first_numbers n :
  sum_between (fun k => k) 1 (INR n) = INR n * (INR n + 1) / 2.
Proof.
  unfold sum_between. rewrite (whole_natural _ n) by lra.
  induction n; cbn [sum_below]; [cbn | rewrite S_INR]; lra.
Qed.

Example first_product n : product_between (fun k => k) 1 (INR n) = factorial n.
Proof.
  unfold product_between, factorial. rewrite (whole_natural _ n) by lra.
  induction n as [| n IH]; [easy |]. cbn [running_product].
  rewrite IH, fact_simpl, mult_INR, S_INR. ring.
Qed.

Example integral_is_riemann h a b (integrable : Riemann_integrable h a b) :
  a <= b -> (forall u, a <= u <= b -> continuity_pt h u) ->
  integral h a b = RiemannInt integrable.
Proof.
  intros ordered continuous.
  rewrite (RiemannInt_P20 ordered (FTC_P1 ordered continuous) integrable).
  apply integral_of_derivative; [easy | | easy].
  intros u. apply RiemannInt_P28.
Qed.

Example parabola : integral (fun u => u * u) 0 3 = 9.
Proof.
  replace 9 with (3 * 3 * 3 / 3 - 0 * 0 * 0 / 3) by lra.
  apply (integral_of_derivative _ (fun u => u * u * u / 3));
    [lra | | intros; reg].
  intros u _. eapply derivative_eq; [differentiate; lra | unfold Rsqr; field].
Qed.

(** From 0, the integral of a non-negative [h] is at least each proper one. *)
Lemma proper_part h a b : (forall u, 0 < u -> 0 <= h u) -> 0 < a <= b ->
  finite_integral h 0 b -> lower_sums_at_most h a b (integral h 0 b).
Proof.
  intros nonneg [positive _] finite x below.
  apply (lower_sum_le_integral h 0 b finite). clear finite.
  induction below; [| now apply add_rectangle].
  rewrite <- (Rmult_0_r (a - 0)) at 2. apply one_rectangle; [lra |].
  intros u [? _]. auto.
Qed.

Lemma proper_gain h G a b : (forall u, 0 < u -> 0 <= h u) -> 0 < a <= b ->
  (forall u, 0 < u -> derivable_pt_lim G u (h u) /\ continuity_pt h u) ->
  finite_integral h 0 b -> G b - G a <= integral h 0 b.
Proof.
  intros nonneg inside smooth finite.
  destruct (integral_of_derivative h G a b) as [_ <-];
    [lra | intros; apply smooth; lra .. |].
  apply (integral_le h a b ((b - a) * 0)); [| now apply proper_part].
  apply one_rectangle; [lra |]. intros u ?. apply nonneg. lra.
Qed.

Example inverse_diverges : ~ finite_integral (fun u => / u) 0 1.
Proof.
  intros finite. set (J := integral (fun u => / u) 0 1).
  enough (ln 1 - ln (exp (- (Rabs J + 1))) <= J)
    by (rewrite ln_1, ln_exp in *; split_Rabs; lra).
  apply proper_gain; [auto with real | | | easy].
  - split; [apply exp_pos |]. rewrite <- exp_0 at 2. apply exp_le.
    split_Rabs; lra.
  - intros u ?. split; [now apply derivable_pt_lim_ln |].
    apply (continuity_pt_inv id); [reg | unfold id; lra].
Qed.

Example inverse_root : let h u := / (2 * sqrt u) in
  finite_integral h 0 1 /\ integral h 0 1 = 1.
Proof.
  intros h.
  assert (nonneg : forall u, 0 < u -> 0 <= h u) by (intros; unfold h; side).
  assert (small : lower_sums_at_most h 0 1 (sqrt 1 - 0)).
  { apply (lower_sums_of_limit h sqrt h); [lra |]. intros u [? _].
    split; [now apply derivable_pt_lim_sqrt | auto using Rle_refl, sqrt_pos]. }
  rewrite sqrt_1, Rminus_0_r in small.
  assert (finite : finite_integral h 0 1) by now exists 1.
  split; [easy | apply Rle_antisym].
  - apply (integral_le h 0 1 ((1 - 0) * 0)); [| easy].
    apply one_rectangle; [lra |]. intros u [? _]. auto.
  - apply le_of_slack. intros eta slack. set (e := Rmin eta 1).
    assert (0 < e <= 1 /\ e <= eta) by (unfold e, Rmin; destruct Rle_dec; lra).
    enough (sqrt 1 - sqrt (e * e) <= integral h 0 1)
      by (rewrite sqrt_1, sqrt_square in *; lra).
    apply proper_gain; [easy | nra | | easy]. intros u positive.
    split; [now apply derivable_pt_lim_sqrt |].
    pose proof (sqrt_lt_R0 u positive). unfold h. reg; lra.
Qed.

(** * The geometric, exponential, inverse-square and binomial sums

    RulesBasel.v bounds Euler's sum from above. The same sines bound it from
    below, since [1 / sin x ^ 2 <= 1 + 1 / x ^ 2]. *)

From Symbounds Require Export Functionals.
From Symbounds Require Import RulesBasel ElementaryBounds.

Lemma whole_INR n : whole (INR n) = n.
Proof. apply INR_eq, INR_whole; [integer | apply pos_INR]. Qed.

Lemma telescoped (f g : R -> R) a n :
  (forall k, (k < n)%nat -> f (a + INR k) = g (a + INR k + 1) - g (a + INR k))
    ->
  sum_below n (fun k => f (a + INR k)) = g (a + INR n) - g a.
Proof.
  induction n as [| n IH]; intros step; [cbn; rewrite Rplus_0_r; ring |].
  cbn [sum_below]. rewrite IH, step, S_INR, Rplus_assoc by auto. ring.
Qed.

Lemma geometric_sums a p : is_integer a -> 0 < p -> p < 1 ->
  sums_to (integers_from a) (fun x => Rpower p x) (Rpower p a / (1 - p)).
Proof.
  intros ? ? ?. set (s := Rpower p a / (1 - p)).
  assert (0 < s) by (apply Rdiv_lt_0_compat; [apply exp_pos | lra]).
  assert (partial : forall n,
    sum_below n (fun k => Rpower p (a + INR k)) = s - s * p ^ n).
  { intros n. rewrite (telescoped _ (fun x => - Rpower p x / (1 - p))).
    - rewrite Rpower_plus, Rpower_pow by easy. unfold s. field. lra.
    - intros. rewrite (Rpower_plus _ 1), Rpower_1 by easy. field. lra. }
  apply sums_to_series; [easy | intros; apply exp_nonneg | |].
  - intros n. rewrite partial. pose proof (pow_lt p n). nra.
  - intros eta slack. destruct (pow_lt_1_zero p) with (y := eta / s)
      as [n small];
      [split_Rabs; lra | now apply Rdiv_lt_0_compat |].
    exists n. rewrite partial. specialize (small n (le_n n)).
    apply lt_div_iff in small; [| easy]. pose proof (Rle_abs (p ^ n)). nra.
Qed.

Lemma sum_below_standard f n : sum_below (S n) f = sum_f_R0 f n.
Proof. induction n; cbn in *; lra. Qed.

Lemma exponential_sums p : 0 < p ->
  sums_to (integers_from 0) (fun x => Rpower p x / factorial (whole x)) (exp p).
Proof.
  intros positive. set (term k := / INR (fact k) * p ^ k).
  assert (nonneg : forall k, 0 <= term k).
  { intros. apply Rmult_le_pos; [apply inv_INR_nonneg | apply pow_le; lra]. }
  assert (limit : Un_cv (sum_f_R0 term) (exp p))
    by exact (proj2_sig (exist_exp p)).
  assert (partial : forall n, sum_below n (fun k =>
    Rpower p (0 + INR k) / factorial (whole (0 + INR k))) = sum_below n term).
  { intros. apply sum_below_ext. intros.
    rewrite Rplus_0_l, whole_INR, Rpower_pow by easy. apply Rmult_comm. }
  apply sums_to_series; [integer | | |].
  - intros. apply Rmult_le_pos; [apply exp_nonneg | apply inv_INR_nonneg].
  - intros [| n]; [apply exp_nonneg |]. rewrite partial, sum_below_standard.
    now apply sum_incr.
  - intros eta [n near]%limit. exists (S n).
    rewrite partial, sum_below_standard.
    specialize (near n (le_n n)). unfold R_dist in near. split_Rabs; lra.
Qed.

Lemma inverse_sine_le x : 0 < x < PI / 2 -> / sin x ^ 2 <= 1 + / x ^ 2.
Proof.
  intros range. assert (0 < sin x) by (apply sin_gt_0; lra).
  assert (0 < cos x) by (apply cos_gt_0; lra).
  destruct (MVT_cor2 sin cos 0 x) as (y & gain & ?);
    [lra | auto using derivable_pt_lim_sin |].
  assert (cos x < cos y) by (apply cos_decreasing_1; lra).
  rewrite sin_0 in gain.
  assert (0 <= x * cos x <= sin x) by nra.
  assert ((x * cos x) ^ 2 <= sin x ^ 2) by now apply pow_incr.
  pose proof (sin2_cos2 x) as circle. unfold Rsqr in circle.
  replace (1 + / x ^ 2) with ((x ^ 2 + 1) / x ^ 2) by (field; lra).
  apply le_div_iff; [nra |]. rewrite Rmult_comm. apply div_le_iff; nra.
Qed.

Lemma odd_squares_ge n : PI ^ 2 / 8 - PI ^ 2 / 16 * / 2 ^ n
  <= sum_below (2 ^ n) (fun k => / (2 * INR k + 1) ^ 2).
Proof.
  pose proof PI_RGT_0. assert (0 < 2 ^ n) by (apply pow_lt; lra).
  set (c := (PI / (4 * 2 ^ n)) ^ 2).
  assert (sines : sum_below (2 ^ n) (fun k => c * / sin (angle n (INR k)) ^ 2)
    <= sum_below (2 ^ n) (fun k => c + / (2 * INR k + 1) ^ 2)).
  { apply sum_below_mono. intros k range%angle_range%inverse_sine_le.
    eapply Rle_trans; [apply Rmult_le_compat_l, range; apply pow2_ge_0 |].
    pose proof (pos_INR k). apply Req_le. unfold c, angle. field. lra. }
  rewrite sum_below_scale, inverse_sines, sum_below_add, sum_below_const,
    pow_INR
    in sines.
  change (INR 2) with 2 in sines.
  replace (PI ^ 2 / 8 - PI ^ 2 / 16 * / 2 ^ n)
    with (c * (2 * (2 ^ n) ^ 2) - 2 ^ n * c) by (unfold c; field; lra).
  lra.
Qed.

Lemma inverse_square_sums :
  sums_to (integers_from 1) (fun x => 1 / x ^ 2) (PI ^ 2 / 6).
Proof.
  pose proof PI_RGT_0. set (partial n :=
    sum_below n (fun k => 1 / (1 + INR k) ^ 2)).
  assert (parts : forall n, partial (2 * n)%nat
    = sum_below n (fun k => / (2 * INR k + 1) ^ 2) + partial n / 4).
  { unfold partial. induction n as [| n IH]; [cbn; lra |].
    replace (2 * S n)%nat with (S (S (2 * n))) by lia. cbn [sum_below].
    rewrite IH, S_INR, mult_INR. change (INR 2) with 2.
    pose proof (pos_INR n). field. lra. }
  assert (near : forall n, PI ^ 2 / 6 - PI ^ 2 / 4 * / 2 ^ n <= partial
    (2 ^ n)%nat).
  { induction n as [| n IH]; [cbn; nra |].
    change (2 ^ S n)%nat with (2 * 2 ^ n)%nat. rewrite parts.
    pose proof (odd_squares_ge n). cbn [pow] in *. rewrite Rinv_mult. lra. }
  apply sums_to_series; [integer | intros x [_ ?]; apply div_nonneg; nra | |].
  - intros n. fold (partial n). pose proof (parts n).
    pose proof (odd_squares n).
    enough (partial n <= partial (2 * n)%nat) by lra.
    apply sum_below_longer; [| lia]. intros k. pose proof (pos_INR k).
    apply div_nonneg; nra.
  - intros eta slack. destruct (cv_pow_half (PI ^ 2 / 4) eta slack)
      as [n small].
    exists (2 ^ n)%nat. fold (partial (2 ^ n)%nat). rewrite <- near.
    specialize (small n (le_n n)). unfold R_dist in small. split_Rabs; lra.
Qed.

Lemma choose_standard n k : (k <= n)%nat -> choose (INR n) k = Binomial.C n k.
Proof.
  induction k as [| k IH]; intros within.
  - unfold Binomial.C. rewrite Nat.sub_0_r. cbn. field. apply INR_fact_neq_0.
  - cbn [choose]. rewrite IH, pascal_step3, minus_INR, S_INR by lia.
    pose proof (pos_INR k). field. lra.
Qed.

Lemma binomial_terms a b n :
  sum_below (S n) (fun k => choose (INR n) k * a ^ k * b ^ (n - k)) = (a + b) ^
    n.
Proof.
  rewrite sum_below_standard, binomial. apply sum_eq. intros.
  now rewrite choose_standard.
Qed.

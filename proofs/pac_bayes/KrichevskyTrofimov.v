(** * The Krichevsky-Trofimov mixture

    After a ones and b zeros, predict a one with probability
    (a + 1/2) / (a + b + 1). The probability [mixture a b] that this gives to
    a sequence of a ones and b zeros is never much less than the best coin
    gives it:

      u^a (1 - u)^b <= 2 sqrt (a + b) * mixture a b,   for a + b >= 1.

    Since the mixture sums to 1 over all sequences of one length, this is the
    source of the factor 2 sqrt m in the PAC-Bayes bounds, for every m >= 1.

    The proof bounds x^a e^-x by the product (1/2)(3/2)...(a - 1/2), and n! by
    e sqrt n (n/e)^n. Both go by induction, in logarithms. *)

From Symbounds Require Export ElementaryBounds.

Fixpoint half_factorial (a : nat) : R :=
  match a with
  | O => 1
  | S a => (INR a + 1 / 2) * half_factorial a
  end.

Definition mixture (a b : nat) : R :=
  half_factorial a * half_factorial b / INR (fact (a + b)).

Lemma half_factorial_pos a : 0 < half_factorial a.
Proof.
  induction a as [| a IH]; simpl; [lra |].
  pose proof (pos_INR a). nra.
Qed.

Lemma mixture_0_0 : mixture 0 0 = 1.
Proof. unfold mixture. simpl. field. Qed.

Lemma mixture_split a b : mixture a b = mixture (S a) b + mixture a (S b).
Proof.
  unfold mixture. rewrite Nat.add_succ_r, Nat.add_succ_l, fact_simpl.
  rewrite mult_INR, S_INR, plus_INR. cbn [half_factorial].
  pose proof (pos_INR a). pose proof (pos_INR b).
  field. split; [apply INR_fact_neq_0 | lra].
Qed.

(** ** Two estimates of Stirling's kind *)

Lemma ln_add_sub x h : 0 < x -> 0 <= h -> ln (x + h) - ln x = ln (1 + h / x).
Proof.
  intros x_sign h_nonneg. rewrite <- ln_div by lra. f_equal. field. lra.
Qed.

Lemma ln_increment_ge t : 0 < t -> 1 <= (t + 1 / 2) * (ln (t + 1) - ln t).
Proof.
  intros t_positive. rewrite ln_add_sub by lra.
  replace 1 with ((t + 1 / 2) * (2 * (1 / t) / (2 + 1 / t))) at 1
    by (field; lra).
  apply Rmult_le_compat_l; [lra |].
  apply ln_1_plus_ge, div_nonneg; lra.
Qed.

Lemma ln_increments_le t :
  0 < t -> t * (ln (t + 1) - ln t) + (ln (t + 1) - ln (t + 1 / 2)) <= 1.
Proof.
  intros t_positive.
  assert (whole_step : ln (t + 1) - ln t <= (6 * t + 1) / (t * (6 * t + 4))).
  { rewrite ln_add_sub by lra.
    eapply Rle_trans; [apply ln_1_plus_le, div_nonneg; lra |].
    right. field. lra. }
  assert (half_step : ln (t + 1) - ln (t + 1 / 2) <= 3 / (6 * t + 4)).
  { replace (t + 1) with (t + 1 / 2 + 1 / 2) by lra.
    rewrite ln_add_sub by lra.
    eapply Rle_trans; [apply ln_1_plus_le, div_nonneg; lra |].
    apply Rge_le, Rminus_ge, Rle_ge.
    replace (_ - _) with (1 / ((2 * t + 1) * (6 * t + 5) * (6 * t + 4))
                          * (3 * t + 1)) by (field; lra).
    apply Rmult_le_pos; [apply div_nonneg |]; nra. }
  apply (Rmult_le_compat_l t) in whole_step; [| lra].
  replace (t * (_ / _)) with (1 - 3 / (6 * t + 4)) in whole_step
    by (field; lra).
  lra.
Qed.

Lemma ln_factorial_le n :
  (1 <= n)%nat -> ln (INR (fact n)) <= 1 + (INR n + 1 / 2) * ln (INR n) - INR n.
Proof.
  induction 1 as [| n n_positive IH]; [simpl; rewrite ln_1; lra |].
  assert (positive : 0 < INR n) by now apply lt_0_INR.
  rewrite fact_simpl, mult_INR, S_INR.
  rewrite ln_mult by (apply INR_fact_lt_0 || lra).
  pose proof (ln_increment_ge _ positive). lra.
Qed.

Lemma ln_half_factorial_ge a :
  (1 <= a)%nat ->
  INR a * ln (INR a) - INR a <= ln 2 - 1 + ln (half_factorial a).
Proof.
  induction 1 as [| a a_positive IH].
  - replace (half_factorial 1) with (/ 2) by (simpl; lra).
    simpl. rewrite ln_1, ln_Rinv; lra.
  - assert (positive : 0 < INR a) by now apply lt_0_INR.
    cbn [half_factorial].
    rewrite S_INR, ln_mult by (apply half_factorial_pos || lra).
    pose proof (ln_increments_le _ positive). lra.
Qed.

(** ** The mixture against the best coin *)

Lemma pow_le_exp x a :
  0 <= x -> (1 <= a)%nat -> x ^ a <= exp (INR a * ln (INR a) - INR a + x).
Proof.
  intros [x_sign | <-] a_positive;
    [| rewrite pow_i by easy; apply exp_nonneg].
  assert (positive : 0 < INR a) by now apply lt_0_INR.
  rewrite <- Rpower_pow by exact x_sign. apply exp_le.
  pose proof (exp_ineq1_le (ln (x / INR a))) as tangent.
  rewrite exp_ln, ln_div in tangent by (try apply Rdiv_lt_0_compat; lra).
  apply le_div_iff in tangent; lra.
Qed.

Lemma pow_le_half_factorial_sharp x a :
  0 <= x -> (1 <= a)%nat -> x ^ a <= exp (ln 2 - 1 + x) * half_factorial a.
Proof.
  intros x_sign a_positive. eapply Rle_trans; [now apply pow_le_exp |].
  rewrite <- (exp_ln _ (half_factorial_pos a)), <- exp_plus. apply exp_le.
  pose proof (ln_half_factorial_ge a a_positive). lra.
Qed.

Lemma pow_le_half_factorial x a : 0 <= x -> x ^ a <= exp x * half_factorial a.
Proof.
  intros x_sign.
  destruct a as [| a]; [pose proof (exp_ineq1_le x); simpl; lra |].
  eapply Rle_trans; [apply pow_le_half_factorial_sharp; [exact x_sign | lia] |].
  apply Rmult_le_compat_r; [left; apply half_factorial_pos | apply exp_le].
  pose proof (exp_ineq1_le (ln 2)) as ln_2_small.
  rewrite exp_ln in ln_2_small; lra.
Qed.

Lemma pows_le_half_factorials x y a b :
  0 <= x -> 0 <= y -> (1 <= a + b)%nat ->
  x ^ a * y ^ b
  <= exp (ln 2 - 1 + x + y) * (half_factorial a * half_factorial b).
Proof.
  intros x_sign y_sign nonempty.
  pose proof (pow_le x a x_sign) as x_power.
  pose proof (pow_le y b y_sign) as y_power.
  assert (1 <= a \/ 1 <= b)%nat as [a_positive | b_positive] by lia.
  - eapply Rle_trans.
    + apply Rmult_le_compat; [exact x_power | exact y_power | |];
        [apply pow_le_half_factorial_sharp | apply pow_le_half_factorial]; easy.
    + rewrite !exp_plus. lra.
  - eapply Rle_trans.
    + apply Rmult_le_compat; [exact x_power | exact y_power | |];
        [apply pow_le_half_factorial | apply pow_le_half_factorial_sharp]; easy.
    + rewrite !exp_plus. lra.
Qed.

Lemma exp_mul_factorial_le n :
  (1 <= n)%nat ->
  exp (ln 2 - 1 + INR n) * INR (fact n) <= 2 * sqrt (INR n) * INR n ^ n.
Proof.
  intros n_positive. assert (positive : 0 < INR n) by now apply lt_0_INR.
  rewrite <- Rpower_sqrt, <- Rpower_pow by exact positive. unfold Rpower.
  rewrite <- (exp_ln 2) at 2 by lra.
  rewrite <- (exp_ln _ (INR_fact_lt_0 n)), <- !exp_plus. apply exp_le.
  pose proof (ln_factorial_le n n_positive). lra.
Qed.

Theorem likelihood_le_mixture u a b :
  0 <= u <= 1 -> (1 <= a + b)%nat ->
  u ^ a * (1 - u) ^ b <= 2 * sqrt (INR (a + b)) * mixture a b.
Proof.
  intros range nonempty.
  pose proof (exp_mul_factorial_le _ nonempty) as stirling.
  assert (positive : 0 < INR (a + b)) by now apply lt_0_INR.
  unfold mixture. set (n := INR (a + b)) in *.
  set (halves := half_factorial a * half_factorial b).
  assert (halves_positive : 0 < halves)
    by (apply Rmult_lt_0_compat; apply half_factorial_pos).
  assert (scaled :
    u ^ a * (1 - u) ^ b * n ^ (a + b) <= exp (ln 2 - 1 + n) * halves).
  { replace (ln 2 - 1 + n) with (ln 2 - 1 + u * n + (1 - u) * n) by ring.
    eapply Rle_trans; [| apply pows_le_half_factorials; [nra | nra | easy]].
    rewrite !Rpow_mult_distr, pow_add. lra. }
  apply le_div_iff in stirling; [| apply INR_fact_lt_0].
  apply Rmult_le_reg_r with (n ^ (a + b)); [now apply pow_lt |].
  apply (Rmult_le_compat_r halves) in stirling; lra.
Qed.

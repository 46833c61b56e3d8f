(** * Finite sums and binomial coefficients

    Pascal's rule, and what follows from it by induction for Sauer's sum
    C(m, 0) + ... + C(m, d): it increases with m and with d, and is at most
    (m + 1)^d and, for 1 <= d <= m, at most (e m / d)^d. *)

From Symbounds Require Export DefinitionsFamilies Expectation.

Lemma sum_below_mono n f g :
  (forall k, (k < n)%nat -> f k <= g k) -> sum_below n f <= sum_below n g.
Proof.
  induction n; cbn; intros below; [lra | apply Rplus_le_compat; auto].
Qed.

Lemma sum_below_ext n f g :
  (forall k, (k < n)%nat -> f k = g k) -> sum_below n f = sum_below n g.
Proof. induction n; cbn; intros same; [| f_equal]; auto. Qed.

Lemma sum_below_const n c : sum_below n (fun _ => c) = INR n * c.
Proof. induction n; rewrite ?S_INR; cbn; lra. Qed.

Lemma sum_below_add n f g :
  sum_below n (fun k => f k + g k) = sum_below n f + sum_below n g.
Proof. induction n; cbn; lra. Qed.

Lemma sum_below_scale n c f :
  sum_below n (fun k => c * f k) = c * sum_below n f.
Proof. induction n as [| n IH]; cbn; rewrite ?IH; lra. Qed.

Lemma sum_below_zero n f :
  (forall k, (k < n)%nat -> f k = 0) -> sum_below n f = 0.
Proof.
  intros zero. rewrite (sum_below_ext _ _ _ zero), sum_below_const. ring.
Qed.

Lemma sum_below_truncate k n f :
  (k <= n)%nat -> (forall j, (k <= j < n)%nat -> f j = 0) ->
  sum_below n f = sum_below k f.
Proof.
  induction 1 as [| n within IH]; intros zero; [easy |].
  cbn. rewrite zero, IH; [ring | intros; apply zero | ]; lia.
Qed.

Lemma expect_sum_below {Z} (D : law Z) n (f : nat -> Z -> R) :
  bounded_class f ->
  D (fun z => sum_below n (fun k => f k z)) = sum_below n (fun k => D (f k)).
Proof.
  intros bounded_f.
  assert (sums : forall n, bounded (fun z => sum_below n (fun k => f k z))).
  { intros j. induction j; cbn; [| apply bounded_add]; routine. }
  induction n as [| n IH]; cbn; [apply expect_const |].
  rewrite expect_add, IH; [easy | boundedness | apply sums].
Qed.

(** ** Pascal's rule *)

Lemma choose_absorb x k :
  choose (x + 1) (S k) = choose x k * (x + 1) / (INR k + 1).
Proof.
  induction k as [| k IH]; [cbn; field |].
  change (choose (x + 1) (S (S k))) with
    (choose (x + 1) (S k) * (x + 1 - INR (S k)) / (INR (S k) + 1)).
  rewrite IH, S_INR. cbn [choose]. pose proof (pos_INR k). field. lra.
Qed.

Lemma choose_pascal m k :
  choose (INR (S m)) (S k) = choose (INR m) (S k) + choose (INR m) k.
Proof.
  rewrite S_INR, choose_absorb. cbn [choose]. pose proof (pos_INR k).
  field. lra.
Qed.

Lemma choose_above m k : (m < k)%nat -> choose (INR m) k = 0.
Proof. induction 1 as [| k _ IH]; cbn [choose]; rewrite ?IH; lra. Qed.

Lemma choose_nonneg m k : 0 <= choose (INR m) k.
Proof.
  revert k. induction m as [| m IH]; intros [| k]; try (cbn; lra).
  - rewrite choose_above by lia. lra.
  - rewrite choose_pascal. generalize (IH k) (IH (S k)). lra.
Qed.

(** ** Sauer's sum *)

Lemma binomial_sum_m_0 m : binomial_sum m 0 = 1.
Proof. cbn. ring. Qed.

Lemma binomial_sum_0_d d : binomial_sum 0 d = 1.
Proof.
  unfold binomial_sum. rewrite (sum_below_truncate 1); [cbn; ring | lia |].
  intros j [positive _]. now apply choose_above.
Qed.

Lemma binomial_sum_m_S m d :
  binomial_sum m (S d) = choose (INR m) (S d) + binomial_sum m d.
Proof. reflexivity. Qed.

Lemma binomial_sum_pascal m d :
  binomial_sum (S m) (S d) = binomial_sum m (S d) + binomial_sum m d.
Proof.
  induction d as [| d IH]; rewrite (binomial_sum_m_S (S m)), choose_pascal.
  - rewrite binomial_sum_m_S, !binomial_sum_m_0. cbn [choose]. lra.
  - rewrite IH, !binomial_sum_m_S. lra.
Qed.

Lemma one_le_binomial_sum m d : 1 <= binomial_sum m d.
Proof.
  induction d as [| d IH]; [rewrite binomial_sum_m_0; lra |].
  rewrite binomial_sum_m_S. pose proof (choose_nonneg m (S d)). lra.
Qed.

Lemma binomial_sum_le_pow m d : binomial_sum m d <= (INR m + 1) ^ d.
Proof.
  revert d. induction m as [| m IH]; intros d.
  { rewrite binomial_sum_0_d. apply pow_R1_Rle. cbn. lra. }
  destruct d as [| d]; [rewrite binomial_sum_m_0; cbn; lra |].
  rewrite binomial_sum_pascal, S_INR. pose proof (pos_INR m).
  assert ((INR m + 1) ^ d <= (INR m + 1 + 1) ^ d) by (apply pow_incr; lra).
  generalize (IH d) (IH (S d)). cbn [pow]. nra.
Qed.

Lemma binomial_sum_mul_pow_le x m d :
  0 <= x <= 1 -> binomial_sum m d * x ^ d <= exp (INR m * x).
Proof.
  intros range. revert d. induction m as [| m IH]; intros d.
  { rewrite binomial_sum_0_d, Rmult_0_l, exp_0, Rmult_1_l, <- (pow1 d).
    now apply pow_incr. }
  destruct d as [| d].
  { rewrite binomial_sum_m_0. cbn [pow].
    generalize (exp_ineq1_le (INR (S m) * x)) (pos_INR (S m)). nra. }
  rewrite binomial_sum_pascal, S_INR, (Rmult_plus_distr_r _ 1), exp_plus.
  generalize (IH d) (IH (S d)) (exp_ineq1_le (1 * x)) (exp_pos (INR m * x)).
  cbn [pow]. nra.
Qed.

Lemma binomial_sum_le_exponential m d :
  1 <= INR d -> INR d <= INR m ->
  binomial_sum m d <= (exp 1 * INR m / INR d) ^ d.
Proof.
  intros d_positive d_le_m. set (x := INR d / INR m).
  assert (range : 0 < x <= 1).
  { split; [apply lt_div_iff | apply div_le_iff]; lra. }
  apply Rmult_le_reg_r with (x ^ d); [now apply pow_lt |].
  rewrite binomial_sum_mul_pow_le by lra.
  rewrite <- Rpow_mult_distr.
  replace (exp 1 * INR m / INR d * x) with (exp 1) by (unfold x; field; lra).
  rewrite <- Rpower_pow by apply exp_pos. unfold Rpower. rewrite ln_exp.
  apply exp_le. right. unfold x. field. lra.
Qed.

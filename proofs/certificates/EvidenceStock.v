(** * Following the prover: its stock lemmas

    Each lemma [stock_x] is the prover's lemma [x], in the prover's own form.
    There a logarithm [l] comes with [p] and [q] such that [exp l = p / q]. *)

From Symbounds Require Export EvidenceSlopes.
From Symbounds Require Import ElementaryBounds.

Lemma exp_above_parabola x : 0 <= x -> x * x / 2 + x + 1 <= exp x.
Proof.
  intros sign. pose proof (Coquelicot.ElemFct.exp_ge_taylor x 2 sign) as taylor.
  cbn in taylor. lra.
Qed.

Section Ratios.
Variables x p q : R.
Hypotheses (positive : 0 < q) (ratio : exp x * q = p).

Lemma stock_exp_tangent : q * (x + 1) <= p.
Proof. pose proof (exp_ineq1_le x). nra. Qed.

Lemma stock_log_tangent : q * x <= p - q.
Proof. pose proof stock_exp_tangent. lra. Qed.

Lemma stock_exp_above_ray : q * x * exp 1 <= p.
Proof. pose proof (exp_above_tangent 1 x). nra. Qed.

Lemma stock_log_below_ray : q * x <= p / exp 1.
Proof. apply le_div_iff; [apply exp_pos | apply stock_exp_above_ray]. Qed.

Lemma stock_exp_above_parabola : 0 <= x -> q * (x * x / 2 + x + 1) <= p.
Proof. intros ?%exp_above_parabola. nra. Qed.

Lemma stock_exp_below_parabola : x <= 0 -> p <= q * (x * x / 2 + x + 1).
Proof.
  intros. assert (exp x <= x * x / 2 + x + 1); [| nra].
  pose proof (exp_above_parabola (- x) ltac:(lra)) as above.
  apply Rmult_le_reg_r with (exp (- x)); [apply exp_pos |].
  rewrite <- exp_plus, Rplus_opp_r, exp_0.
  apply (Rmult_le_compat_l (x * x / 2 + x + 1)) in above; [| nra].
  pose proof (pow2_ge_0 (x * x)). lra.
Qed.

Lemma ratio_above_one : q <= p ->
  exists u, 0 <= u /\ x = ln (1 + u) /\ p = (1 + u) * q.
Proof.
  exists (exp x - 1). replace (1 + (exp x - 1)) with (exp x) by ring.
  rewrite ln_exp. nra.
Qed.

Lemma stock_log_above_fraction : q <= p -> 2 * (p - q) <= (p + q) * x.
Proof.
  intros [u [sign [-> ->]]]%ratio_above_one.
  pose proof (ln_1_plus_ge u sign) as bound.
  apply div_le_iff in bound; nra.
Qed.

Lemma stock_bennett :
  q <= p -> 3 * (p - q) ^ 2 <= 2 * (p + 2 * q) * (p * x - p + q).
Proof.
  intros [u [sign [-> ->]]]%ratio_above_one.
  pose proof (bennett_function_ge u sign) as bound.
  apply div_le_iff in bound; [| lra].
  apply (Rmult_le_compat_l (q ^ 2) _ _ (pow2_ge_0 q)) in bound. lra.
Qed.
End Ratios.

Lemma two_values_log_le p u :
  0 <= p <= 1 -> ln (1 - p + p * exp u) <= p * u + u ^ 2 / 8.
Proof.
  intros unit. apply exp_le_inv.
  rewrite exp_ln by now apply two_values_mgf_positive.
  destruct (Rle_dec 0 u); [now apply two_values_mgf_le |].
  pose proof (two_values_mgf_le (1 - p) ltac:(lra) (- u) ltac:(lra)) as turned.
  apply (Rmult_le_compat_r _ _ _ (exp_nonneg u)) in turned.
  rewrite Rmult_plus_distr_r, Rmult_assoc, <- !exp_plus in turned.
  rewrite Rplus_opp_l, exp_0 in turned.
  replace (p * u + u ^ 2 / 8) with ((1 - p) * - u + (- u) ^ 2 / 8 + u); lra.
Qed.

Lemma stock_hoeffding p q x : 0 <= p -> 0 <= q -> 0 < p + q ->
  (p + q) * ln (p + q * exp x) <= (p + q) * (ln (p + q) + x * x / 8) + q * x.
Proof.
  intros ? ? whole. set (w := q / (p + q)).
  assert (share : (p + q) * w = q) by (unfold w; field; lra).
  assert (unit : 0 <= w <= 1) by nra.
  replace (p + q * exp x) with ((p + q) * (1 - w + w * exp x))
    by (unfold w; field; lra).
  rewrite ln_mult by (easy || now apply two_values_mgf_positive).
  pose proof (two_values_log_le w x unit) as bound.
  apply (Rmult_le_compat_l (p + q)) in bound; [| lra].
  apply (f_equal (Rmult x)) in share. lra.
Qed.

(** ** Functions *)

Lemma stock_abs_above x : x <= Rabs x.
Proof. apply Rle_abs. Qed.

Lemma stock_abs_above_opposite x : - x <= Rabs x.
Proof. pose proof (abs_cases x). lra. Qed.

Lemma stock_floor_below x : floor x <= x.
Proof. apply floor_range. Qed.

Lemma stock_floor_above x : x < floor x + 1.
Proof. pose proof (floor_range x). lra. Qed.

Lemma stock_ceiling_above x : x <= ceiling x.
Proof. apply ceiling_range. Qed.

Lemma stock_ceiling_below x : ceiling x < x + 1.
Proof. apply ceiling_range. Qed.

Lemma stock_floor_monotone x y : x <= y -> floor x <= floor y.
Proof. apply floor_monotone. Qed.

Lemma stock_ceiling_monotone x y : x <= y -> ceiling x <= ceiling y.
Proof. intros. apply Ropp_le_contravar, floor_monotone. lra. Qed.

(** ** The kl function and its inverse *)

Lemma stock_pinsker q p : 0 <= q -> q <= 1 -> 0 < p -> p < 1 ->
  2 * (p - q) ^ 2 <= bernoulli_kl q p.
Proof.
  intros. eapply Rle_trans; [| now apply (rate_le_kl (4 * (p - q)))].
  pose proof (two_values_log_le p (- (4 * (p - q))) ltac:(lra)).
  unfold rate, coin_mgf. lra.
Qed.

Lemma relative_rate q p :
  0 <= q <= p -> 0 < p <= 1 -> (p - q) ^ 2 <= 2 * p * rate ((p - q) / p) q p.
Proof.
  intros. set (c := (p - q) / p).
  assert (slope : p - q = c * p) by (unfold c; field; lra).
  pose proof (stock_exp_below_parabola (- c) _ 1 Rlt_0_1 eq_refl ltac:(nra)).
  pose proof (log_below_tangent _ (coin_mgf_positive c p ltac:(lra))).
  assert (c * c * p / 2 <= rate c q p) by (unfold rate, coin_mgf in *; nra).
  rewrite slope. nra.
Qed.

Lemma stock_kl_above_relative q p : 0 <= q -> q <= p -> 0 < p -> p < 1 ->
  (p - q) ^ 2 <= 2 * p * bernoulli_kl q p.
Proof.
  intros. pose proof (relative_rate q p ltac:(lra) ltac:(lra)).
  pose proof (rate_le_kl ((p - q) / p) q p ltac:(lra) ltac:(lra)). nra.
Qed.

Lemma stock_kl_inverse_quadratic q t : 0 <= q -> q <= 1 -> 0 <= t ->
  kl_inverse q t <= q + t + sqrt (t * (t + q + q)).
Proof.
  intros. pose proof (sqrt_pos (t * (t + q + q))) as sign.
  apply kl_inverse_le_of_rates; [lra .. |]. intros p ? rates.
  pose proof (relative_rate q p ltac:(lra) ltac:(lra)).
  specialize (rates ((p - q) / p)).
  assert (p - q - t <= sqrt (t * (t + q + q))); [| lra].
  apply (le_by_squares _ _ sign). rewrite pow2_sqrt; nra.
Qed.

Lemma stock_kl_inverse_relative q t : 0 <= q -> q <= 1 -> 0 <= t ->
  kl_inverse q t <= q + sqrt (2 * q * t) + 2 * t.
Proof.
  intros. eapply Rle_trans; [now apply stock_kl_inverse_quadratic |].
  replace (t * (t + q + q)) with (t * t + 2 * q * t) by ring.
  pose proof (root_subadditive (t * t) (2 * q * t)) as sum.
  rewrite sqrt_square in sum by easy.
  specialize (sum ltac:(nra) ltac:(nra)). lra.
Qed.

Lemma stock_catoni q t c : 0 <= q -> q <= 1 -> 0 <= t -> 0 < c ->
  kl_inverse q t <= (1 - exp (- c * q - t)) / (1 - exp (- c)).
Proof.
  intros. pose proof (exp_below_one (- c) ltac:(lra)).
  apply kl_inverse_le_of_rates; [lra | | intros p ? rates];
    (apply le_div_iff; [lra |]).
  - pose proof (exp_below_chord q (- c) ltac:(lra)).
    pose proof (exp_le (- c * q - t) (q * - c) ltac:(lra)). lra.
  - specialize (rates c). unfold rate in rates.
    pose proof (exp_le (- c * q - t) (ln (coin_mgf c p)) ltac:(lra)) as bound.
    rewrite exp_ln in bound by (apply coin_mgf_positive; lra).
    unfold coin_mgf in bound. lra.
Qed.

Lemma stock_kl_inverse_above q t : q <= 1 -> q <= kl_inverse q t.
Proof. apply kl_inverse_range. Qed.

Lemma stock_kl_inverse_pinsker q t :
  0 <= q -> q <= 1 -> 0 <= t -> kl_inverse q t <= q + sqrt (t / 2).
Proof. intros. now apply kl_inverse_le_sqrt. Qed.

Lemma stock_kl_inverse_monotone q t r u :
  0 <= q -> q <= r -> r <= 1 -> t <= u -> kl_inverse q t <= kl_inverse r u.
Proof. apply kl_inverse_mono. Qed.

Lemma stock_binomial_inverse_monotone k m delta l epsilon :
  0 <= k -> k <= l -> epsilon <= delta -> delta <= 1 ->
  binomial_inverse k (whole m) delta <= binomial_inverse l (whole m) epsilon.
Proof. apply binomial_inverse_mono. Qed.

(** ** Sauer's sum *)

Lemma stock_sum_below_sauer m d :
  1 <= INR (whole d) -> INR (whole d) <= INR (whole m) ->
  binomial_sum (whole m) (whole d)
  <= Rpower (exp 1 * INR (whole m) / INR (whole d)) (INR (whole d)).
Proof. apply binomial_sum_le_real_power. Qed.

Lemma stock_sum_below_power m d :
  binomial_sum (whole m) (whole d)
  <= Rpower (INR (whole m) + 1) (INR (whole d)).
Proof. apply binomial_sum_le_power. Qed.

Lemma stock_sum_monotone m d n e :
  INR (whole m) <= INR (whole n) -> INR (whole d) <= INR (whole e) ->
  binomial_sum (whole m) (whole d) <= binomial_sum (whole n) (whole e).
Proof.
  intros sizes%INR_le degrees%INR_le.
  apply Rle_trans with (binomial_sum (whole n) (whole d)).
  - induction sizes as [| k]; [lra |]. destruct (whole d) as [| j].
    + rewrite !binomial_sum_m_0. lra.
    + rewrite binomial_sum_pascal. pose proof (one_le_binomial_sum k j). lra.
  - induction degrees as [| k]; [lra |]. rewrite binomial_sum_m_S.
    pose proof (choose_nonneg (whole n) (S k)). lra.
Qed.

Lemma stock_sum_above_last m d :
  choose (INR (whole m)) (whole d) <= binomial_sum (whole m) (whole d).
Proof.
  destruct (whole d) as [| k]; [rewrite binomial_sum_m_0; cbn; lra |].
  rewrite binomial_sum_m_S. pose proof (one_le_binomial_sum (whole m) k). lra.
Qed.

Lemma sum_against_two m : forall d,
  binomial_sum m d <= 2 ^ m /\ 2 ^ Nat.min m d <= binomial_sum m d.
Proof.
  induction m as [| m smaller]; intros d.
  - rewrite binomial_sum_0_d. cbn. lra.
  - destruct d as [| d].
    + rewrite binomial_sum_m_0. split; [apply pow_R1_Rle | cbn]; lra.
    + rewrite binomial_sum_pascal. cbn [Nat.min pow].
      pose proof (smaller d). pose proof (smaller (S d)).
      pose proof (binomial_sum_m_S m d). pose proof (choose_nonneg m (S d)).
      lra.
Qed.

Lemma stock_sum_below_two m d :
  binomial_sum (whole m) (whole d) <= Rpower 2 (INR (whole m)).
Proof. rewrite Rpower_pow by lra. apply sum_against_two. Qed.

Lemma stock_sum_is_full m d : INR (whole m) <= INR (whole d) ->
  Rpower 2 (INR (whole m)) <= binomial_sum (whole m) (whole d).
Proof.
  intros order%INR_le. rewrite Rpower_pow by lra.
  rewrite <- (Nat.min_l _ _ order) at 1. apply sum_against_two.
Qed.

Lemma stock_sum_above_two m d : INR (whole d) <= INR (whole m) ->
  Rpower 2 (INR (whole d)) <= binomial_sum (whole m) (whole d).
Proof.
  intros order%INR_le. rewrite Rpower_pow by lra.
  rewrite <- (Nat.min_r _ _ order) at 1. apply sum_against_two.
Qed.

Lemma stock_binomial_below_two m d :
  choose (INR (whole m)) (whole d) <= Rpower 2 (INR (whole m)).
Proof.
  exact (Rle_trans _ _ _ (stock_sum_above_last m d) (stock_sum_below_two m d)).
Qed.

Lemma stock_binomial_below_sauer m d :
  1 <= INR (whole d) -> INR (whole d) <= INR (whole m) ->
  choose (INR (whole m)) (whole d)
  <= Rpower (exp 1 * INR (whole m) / INR (whole d)) (INR (whole d)).
Proof.
  intros. eapply Rle_trans; [apply stock_sum_above_last |].
  now apply stock_sum_below_sauer.
Qed.

Lemma stock_binomial_above_one m d :
  INR (whole d) <= INR (whole m) -> 1 <= choose (INR (whole m)) (whole d).
Proof.
  intros order%INR_le. revert order. generalize (whole d).
  induction (whole m) as [| n smaller]; intros [| k] ?; try (cbn; lra); [lia |].
  rewrite choose_pascal. pose proof (choose_nonneg n (S k)).
  specialize (smaller k ltac:(lia)). lra.
Qed.

(** The normal form writes a short sum out. *)
Lemma read_short_sum k {m d x v} :
  INR m = x -> INR d = IZR (Z.of_nat k) -> sum_below (S k) (choose x) = v ->
  binomial_sum m d = v.
Proof. rewrite <- INR_IZR_INZ. now intros <- ->%INR_eq. Qed.

Ltac by_short_sum := cbn [sum_below choose INR]; field.

(** ** Factorials *)

Lemma stock_factorial_below k : 0 < INR (whole k) ->
  factorial (whole k) <= Rpower (INR (whole k)) (INR (whole k)).
Proof.
  intros. rewrite Rpower_pow, <- pow_INR by easy. apply le_INR.
  generalize (whole k). intros n. induction n as [| n smaller]; [easy |].
  apply (Nat.mul_le_mono_l _ _ (S n)), (Nat.le_trans _ _ _ smaller).
  apply Nat.pow_le_mono_l. lia.
Qed.

Lemma stock_factorial_above k : 0 < INR (whole k) ->
  Rpower (INR (whole k) / exp 1) (INR (whole k)) <= factorial (whole k).
Proof.
  generalize (whole k). intros n positive.
  assert (last : INR n ^ n / INR (fact n) <= exp (INR n)).
  { eapply Rle_trans; [| apply (Coquelicot.ElemFct.exp_ge_taylor _ n); lra].
    destruct n; [cbn; lra |]. rewrite tech5.
    rewrite <- (Rplus_0_l (_ / _)) at 1. apply Rplus_le_compat_r, cond_pos_sum.
    intros j. apply le_div_iff; [apply INR_fact_lt_0 |].
    rewrite Rmult_0_l. apply pow_le, pos_INR. }
  apply div_le_iff in last; [| apply INR_fact_lt_0].
  unfold Rpower. rewrite ln_div, ln_exp by (easy || apply exp_pos).
  replace (INR n * (ln (INR n) - 1)) with (INR n * ln (INR n) + - INR n)
    by ring.
  rewrite exp_plus, exp_Ropp, <- power_as_exp by easy.
  apply div_le_iff; [apply exp_pos | unfold factorial; lra].
Qed.

Lemma stock_factorial_monotone k n :
  INR (whole k) <= INR (whole n) -> factorial (whole k) <= factorial (whole n).
Proof. intros ?%INR_le. now apply le_INR, fact_le. Qed.

(** ** Ranges *)

Lemma range_of_factorial k : 1 <= factorial (whole k).
Proof. apply (le_INR 1), lt_O_fact. Qed.

Lemma range_of_binomial m k : is_integer m -> 0 <= m -> 0 <= choose m (whole k).
Proof. intros. rewrite <- (INR_whole m) by easy. apply choose_nonneg. Qed.

Lemma range_of_sum m d : 1 <= binomial_sum (whole m) (whole d).
Proof. apply one_le_binomial_sum. Qed.

Lemma range_of_kl q p : 0 <= q <= 1 /\ 0 < p < 1 -> 0 <= bernoulli_kl q p.
Proof.
  intros. pose proof (stock_pinsker q p). pose proof (pow2_ge_0 (p - q)). lra.
Qed.

Lemma range_of_kl_inverse q t :
  0 <= q <= 1 -> 0 <= q /\ q <= kl_inverse q t <= 1.
Proof. pose proof (kl_inverse_range q t). lra. Qed.

Lemma range_of_binomial_inverse k m delta :
  0 <= k /\ delta <= 1 -> 0 <= binomial_inverse k (whole m) delta <= 1.
Proof. intros. now apply binomial_inverse_range. Qed.

(** ** Whole values *)

Lemma integer_binomial_sum m : forall d, is_integer (binomial_sum m d).
Proof.
  induction m; intros [| d];
    rewrite ?binomial_sum_0_d, ?binomial_sum_m_0, ?binomial_sum_pascal; integer.
Qed.

Ltac by_whole_value := idtac;
  lazymatch goal with
  | |- is_integer (Rmax _ _) => apply Rmax_case; integer
  | |- is_integer (Rmin _ _) => apply Rmin_case; integer
  | |- is_integer (Rabs ?x) => unfold Rabs at 1; destruct (Rcase_abs x); integer
  | |- is_integer (factorial _) => apply integer_natural
  | |- is_integer (binomial_sum _ _) => apply integer_binomial_sum
  end.

#[export] Hint Extern 1 (is_integer _) => by_whole_value : side_conditions.

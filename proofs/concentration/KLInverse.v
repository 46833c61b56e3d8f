(** * The Bernoulli divergence and its inverse

    For q < p, kl(q, p) is the supremum over c >= 0 of

      rate c q p = - c q - ln (1 - p + p e^-c),

    the exponent that Chernoff's method gives. Unlike kl, [rate] is finite on
    the whole unit square, and is monotone in q and in p for a plain reason. So
    the proofs use [rate], and pass to [kl_inverse] by two facts: p is above
    kl_inverse q t only if some rate exceeds t, and is below it only if none
    does. Pinsker's inequality is Hoeffding's lemma at c = 4 (p - q). *)

From Symbounds Require Export DefinitionsFamilies HoeffdingLemma.

Definition coin_mgf (c p : R) : R := 1 - p + p * exp (- c).
Definition rate (c q p : R) : R := - c * q - ln (coin_mgf c p).

Lemma coin_mgf_positive c p : 0 <= p <= 1 -> 0 < coin_mgf c p.
Proof. intros range. now apply two_values_mgf_positive. Qed.

Lemma exp_opp_range c : 0 <= c -> 0 < exp (- c) <= 1.
Proof. split; [apply exp_pos | rewrite <- exp_0; apply exp_le; lra]. Qed.

Lemma coin_mgf_range c p :
  0 <= c -> 0 <= p <= 1 -> exp (- c) <= coin_mgf c p <= 1.
Proof. intros small%exp_opp_range range. unfold coin_mgf. nra. Qed.

Lemma ln_coin_mgf_range c p :
  0 <= c -> 0 <= p <= 1 -> - c <= ln (coin_mgf c p) <= 0.
Proof.
  intros nonneg range. pose proof (coin_mgf_range c p nonneg range).
  pose proof (coin_mgf_positive c p range).
  split; apply exp_le_inv; rewrite exp_ln, ?exp_0; lra.
Qed.

Lemma rate_mono c q q' p p' :
  0 <= c -> q' <= q -> 0 <= p -> p <= p' -> p' <= 1 ->
  rate c q p <= rate c q' p'.
Proof.
  intros nonneg ? ? ? ?. pose proof (exp_opp_range c nonneg).
  assert (ln (coin_mgf c p') <= ln (coin_mgf c p)).
  { apply ln_le; [apply coin_mgf_positive; lra | unfold coin_mgf; nra]. }
  unfold rate. nra.
Qed.

Lemma pinsker_rate q p :
  q <= p -> 0 <= p <= 1 -> 2 * (p - q) ^ 2 <= rate (4 * (p - q)) q p.
Proof.
  intros below range. set (c := 4 * (p - q)).
  enough (ln (coin_mgf c p) <= - c + ((1 - p) * c + c ^ 2 / 8))
    by (unfold rate, c in *; lra).
  apply exp_le_inv. rewrite exp_ln, exp_plus by now apply coin_mgf_positive.
  replace (coin_mgf c p) with (exp (- c) * (1 - (1 - p) + (1 - p) * exp c)).
  - apply Rmult_le_compat_l; [apply exp_nonneg |].
    apply two_values_mgf_le; unfold c; lra.
  - unfold coin_mgf. rewrite exp_Ropp. field. apply Rgt_not_eq, exp_pos.
Qed.

(** ** kl is the largest rate *)

Lemma young_inequality q p x :
  0 <= q -> 0 < p -> q * x <= q * ln (q / p) - q + p * exp x.
Proof.
  intros [positive | <-] p_positive; [| pose proof (exp_pos x); nra].
  pose proof (exp_above_tangent (ln (q / p)) x) as tangent.
  rewrite exp_ln in tangent by now apply Rdiv_lt_0_compat.
  apply (Rmult_le_compat_l p) in tangent; [| lra].
  replace (p * (q / p * _)) with (q * (1 + (x - ln (q / p)))) in tangent
    by (field; lra).
  lra.
Qed.

Lemma rate_le_kl c q p :
  0 <= q <= 1 -> 0 < p < 1 -> rate c q p <= bernoulli_kl q p.
Proof.
  intros q_range p_range. set (level := - ln (coin_mgf c p)).
  assert (normalised : p * exp (- c + level) + (1 - p) * exp level = 1).
  { assert (positive : 0 < coin_mgf c p) by (apply coin_mgf_positive; lra).
    unfold level. rewrite exp_plus, (exp_Ropp (ln _)), exp_ln by easy.
    unfold coin_mgf in *. field. lra. }
  pose proof (young_inequality q p (- c + level)).
  pose proof (young_inequality (1 - q) (1 - p) level).
  unfold rate, bernoulli_kl, level in *. lra.
Qed.

Lemma kl_is_rate q p :
  0 < q -> q < p -> p < 1 -> exists c, 0 <= c /\ bernoulli_kl q p = rate c q p.
Proof.
  intros. set (odds := p / q * ((1 - q) / (1 - p))).
  assert (1 <= p / q) by (apply le_div_iff; lra).
  assert (1 <= (1 - q) / (1 - p)) by (apply le_div_iff; lra).
  assert (large : 1 <= odds) by (unfold odds; nra).
  exists (ln odds). split; [now apply ln_nonneg |].
  unfold rate, bernoulli_kl.
  replace (coin_mgf (ln odds) p) with ((1 - p) / (1 - q)).
  - unfold odds. rewrite (ln_mult (p / q)), !ln_div by lra. ring.
  - unfold coin_mgf. rewrite exp_Ropp, exp_ln by lra. unfold odds. field. lra.
Qed.

(** At [q = 0] the supremum is not attained, so we step from [p] up to [p']. *)
Lemma kl_le_rate q p p' :
  0 <= q -> q < p -> p < p' -> p' <= 1 ->
  exists c, 0 <= c /\ bernoulli_kl q p <= rate c q p'.
Proof.
  intros [positive | <-] ? ? ?.
  - destruct (kl_is_rate q p) as (c & nonneg & ->); try lra.
    exists c. split; [easy | apply rate_mono; lra].
  - exists (ln (p' / (p' - p))). split; [apply ln_div_nonneg; lra |].
    unfold rate, bernoulli_kl. replace (coin_mgf _ p') with (1 - p).
    + rewrite (ln_div (1 - 0)), Rminus_0_r, ln_1; lra.
    + unfold coin_mgf.
      rewrite exp_Ropp, exp_ln by (apply Rdiv_lt_0_compat; lra). field. lra.
Qed.

(** ** The inverse *)

Lemma kl_inverse_between q t p u :
  p = q \/ q < p < 1 /\ bernoulli_kl q p <= t ->
  q <= u -> (forall x, q < x < 1 -> bernoulli_kl q x <= t -> x <= u) ->
  p <= kl_inverse q t <= u.
Proof.
  intros allowed above largest.
  set (candidate x := x = q \/ q < x < 1 /\ bernoulli_kl q x <= t).
  apply (sup_between (@proj1_sig R candidate) u (exist _ p allowed)).
  intros [x [same | [range small]]]; cbn; [lra | auto].
Qed.

Lemma kl_inverse_range q t : q <= 1 -> q <= kl_inverse q t <= 1.
Proof. intros. apply kl_inverse_between; intros; lra. Qed.

Lemma le_kl_inverse q t p :
  q < p < 1 -> bernoulli_kl q p <= t -> p <= kl_inverse q t.
Proof. intros. apply (kl_inverse_between q t p 1); intros; lra. Qed.

Lemma rate_above_kl_inverse q t p :
  0 <= q <= 1 -> kl_inverse q t < p -> p <= 1 ->
  exists c, 0 <= c /\ t < rate c q p.
Proof.
  intros range above at_most_1. pose proof (kl_inverse_range q t).
  set (middle := (kl_inverse q t + p) / 2).
  destruct (kl_le_rate q middle p) as (c & nonneg & large);
    try (unfold middle; lra).
  exists c. pose proof (le_kl_inverse q t middle). unfold middle in *. lra.
Qed.

Lemma le_kl_inverse_of_rates q t p :
  0 <= q <= 1 -> p <= 1 -> (forall c, 0 <= c -> rate c q p <= t) ->
  p <= kl_inverse q t.
Proof.
  intros range at_most_1 small. apply Rnot_lt_le. intros above.
  destruct (rate_above_kl_inverse q t p) as (c & below%small & large); lra.
Qed.

Lemma kl_inverse_le_of_rates q t u :
  0 <= q <= 1 -> q <= u ->
  (forall p, q < p < 1 -> (forall c, rate c q p <= t) -> p <= u) ->
  kl_inverse q t <= u.
Proof.
  intros range above largest. apply (kl_inverse_between q t q u); auto.
  intros p between small. apply largest; [easy |]. intros c.
  rewrite rate_le_kl; lra.
Qed.

Lemma kl_inverse_mono q q' t t' :
  0 <= q -> q <= q' -> q' <= 1 -> t <= t' -> kl_inverse q t <= kl_inverse q' t'.
Proof.
  intros. pose proof (kl_inverse_range q' t').
  apply kl_inverse_le_of_rates; try lra. intros p between small.
  apply le_kl_inverse_of_rates; try lra. intros c nonneg.
  specialize (small c). rewrite (rate_mono c q' q p p); lra.
Qed.

Lemma le_sqrt_of_rate q t p :
  0 <= p <= 1 -> (q <= p -> rate (4 * (p - q)) q p <= t) ->
  p <= q + sqrt (t / 2).
Proof.
  intros range small. destruct (Rle_dec q p) as [above | below].
  - enough (p - q <= sqrt (t / 2)) by lra. apply le_sqrt.
    pose proof (pinsker_rate q p above range). lra.
  - pose proof (sqrt_pos (t / 2)). lra.
Qed.

(** Pinsker's relaxation. *)
Theorem kl_inverse_le_sqrt q t :
  0 <= q <= 1 -> 0 <= t -> kl_inverse q t <= q + sqrt (t / 2).
Proof.
  intros range _. pose proof (sqrt_pos (t / 2)).
  apply kl_inverse_le_of_rates; try lra. intros p between small.
  apply le_sqrt_of_rate; [lra | auto].
Qed.

(** With [le_kl_inverse], this certifies a numeric value. *)
Lemma kl_inverse_le q t u :
  0 <= q -> q < u < 1 -> t < bernoulli_kl q u -> kl_inverse q t <= u.
Proof.
  intros nonneg range large. apply kl_inverse_le_of_rates; try lra.
  intros p between small. apply Rnot_lt_le. intros above.
  destruct (kl_le_rate q u p) as (c & _ & larger); try lra.
  specialize (small c). lra.
Qed.

(** * Chernoff's bound in kl form

    For a variable in [0, 1] of mean p and any c >= 0, the sample mean is at
    most q with probability at most exp (- m * rate c q p).

    The bound fails at the sample means q for which some rate exceeds
    t = ln (1 / delta) / m. Let q* be their supremum. It may not be among them,
    but if p < 1 then c q is bounded there, so rates at q* come as close to t
    as we like. If p = 1, the variable is almost surely 1. *)

From Symbounds Require Export DefinitionsTails KLInverse.

Lemma expect_exp_total_le {Z} (D : law Z) g m c :
  bounded g -> D (fun z => exp (g z)) <= exp c ->
  iid D m (fun s => exp (total g s)) <= exp (INR m * c).
Proof.
  intros bounded_g one_draw. induction m as [| m IH].
  { apply exp_le. cbn. lra. }
  rewrite iid_S, S_INR, Rmult_plus_distr_r, Rmult_1_l, exp_plus.
  transitivity (D (fun z => exp (INR m * c) * exp (g z))).
  - apply expect_mono; cbn [total]; try boundedness. intros z.
    rewrite (expect_ext _ _ _ (fun s => exp_plus (g z) (total g s))).
    rewrite expect_scale by boundedness. pose proof (exp_pos (g z)). nra.
  - rewrite expect_scale by boundedness.
    apply Rmult_le_compat_l; [apply exp_nonneg | easy].
Qed.

Section UnitVariable.
Context {Z : Type} (D : law Z) (X : Z -> R) (m : nat).
Hypotheses (range : in_range X 0 1) (size : 1 <= INR m).

Let mean_range : 0 <= D X <= 1 := expect_between _ D X 0 1 range.

Lemma expect_exp_rate_le c :
  iid D m (fun s => exp (INR m * rate c (mean X s) (D X))) <= 1.
Proof.
  set (level := - ln (coin_mgf c (D X))).
  rewrite (expect_ext _ _
    (fun s => exp (total (fun z => level + X z * - c) s))).
  2: { intros s. f_equal. rewrite total_add, total_const.
       rewrite (total_ext _ (fun z => - c * X z)) by (intros; ring).
       rewrite total_scale. unfold rate, mean, level. field. lra. }
  rewrite <- exp_0, <- (Rmult_0_r (INR m)).
  apply expect_exp_total_le; [boundedness |].
  transitivity (D (fun z => exp level * ((exp (- c) - 1) * X z + 1))).
  - apply expect_mono; try boundedness. intros z. rewrite exp_plus.
    apply Rmult_le_compat_l; [apply exp_nonneg |].
    rewrite exp_below_chord by easy. lra.
  - pose proof (coin_mgf_positive c _ mean_range).
    rewrite expect_scale, expect_affine by boundedness.
    unfold level. rewrite exp_Ropp, exp_ln, exp_0 by easy.
    unfold coin_mgf in *. right. field. lra.
Qed.

Lemma Pr_mean_le c q :
  0 <= c ->
  Pr (iid D m) (fun s => mean X s <= q) <= exp (- (INR m * rate c q (D X))).
Proof.
  intros nonneg.
  set (exponent (s : sample Z m) := INR m * rate c (mean X s) (D X)).
  transitivity (Pr (iid D m) (fun s => exponent s >= INR m * rate c q (D X))).
  - apply Pr_mono. intros s small.
    apply Rle_ge, Rmult_le_compat_l, rate_mono; lra.
  - rewrite (Pr_ge_le_exp _ exponent 1) by (unfold exponent; routine).
    rewrite (expect_ext _ _ (fun s => exp (exponent s)))
      by (intros; now rewrite Rmult_1_l).
    rewrite Rmult_1_l. pose proof (exp_pos (- (INR m * rate c q (D X)))).
    pose proof (expect_exp_rate_le c). unfold exponent. nra.
Qed.

Lemma Pr_total_below_size n :
  Pr D (fun z => X z < 1) = 0 -> Pr (iid D n) (fun s => total X s < INR n) <= 0.
Proof.
  intros sure. induction n as [| n IH].
  { apply indicator_le; cbn; lra. }
  rewrite <- sure. unfold Pr. rewrite iid_S.
  apply expect_mono; try boundedness. intros z.
  destruct (Rlt_dec (X z) 1) as [below | one].
  - rewrite (indicator_true _ below). apply Pr_range.
  - rewrite (indicator_false _ one). etransitivity; [| exact IH].
    apply Pr_mono. intros s. rewrite S_INR. cbn [total]. lra.
Qed.

Lemma rates_at_supremum t p epsilon {I} (q : I -> R) :
  0 <= t -> 0 <= p < 1 -> 0 < epsilon -> inhabited I -> in_range q 0 1 ->
  (forall i, exists c, 0 <= c /\ t < rate c (q i) p) ->
  exists c, 0 <= c /\ t - epsilon <= rate c (sup q) p.
Proof.
  intros t_nonneg p_range positive [first] q_range rates.
  set (K := 1 - ln (1 - p)).
  assert (K_positive : 0 < K).
  { pose proof (ln_le (1 - p) 1) as small. rewrite ln_1 in small.
    unfold K. lra. }
  assert (exists i, sup q * K <= q i * (K + epsilon)) as [i close].
  { apply not_all_not_ex. intros far.
    assert ((K + epsilon) * sup q <= sup q * K).
    { apply scaled_sup_le; [easy | lra |]. intros i. specialize (far i). lra. }
    assert (q first <= sup q) by (apply le_sup; boundedness).
    assert (sup q <= 0) by nra. specialize (q_range first).
    apply (far first). nra. }
  destruct (rates i) as (c & nonneg & large). exists c. split; [easy |].
  assert (ln (1 - p) <= ln (coin_mgf c p)).
  { pose proof (exp_pos (- c)). apply ln_le; unfold coin_mgf; nra. }
  unfold rate in *. assert (c * q i <= K) by (unfold K; lra).
  enough (c * (sup q - q i) * K <= epsilon * K) by nra. nra.
Qed.

Lemma Pr_rate_exceeds t :
  0 <= t -> D X < 1 ->
  Pr (iid D m) (fun s => exists c, 0 <= c /\ t < rate c (mean X s) (D X))
  <= exp (- (INR m * t)).
Proof.
  intros t_nonneg below_1. set (bad (s : sample Z m) := exists c, 0 <= c /\ _).
  destruct (classic (exists s, bad s)) as [[s bad_s] | never].
  2: { rewrite Pr_impossible; [apply exp_nonneg | firstorder]. }
  set (q (s : sig bad) := mean X (proj1_sig s)).
  assert (q_range : in_range q 0 1) by (intros s'; now apply mean_between).
  apply Rnot_lt_le. intros likely. pose proof (exp_pos (- (INR m * t))).
  set (excess := ln (Pr (iid D m) bad) + INR m * t).
  assert (positive : 0 < excess).
  { apply ln_increasing in likely; [| easy]. rewrite ln_exp in likely.
    unfold excess. lra. }
  destruct (rates_at_supremum t (D X) (excess / 2 / INR m) q)
    as (c & nonneg & large); try routine.
  { apply Rdiv_lt_0_compat; lra. }
  { exact (inhabits (exist _ s bad_s)). }
  { exact (@proj2_sig _ bad). }
  assert (unlikely : ln (Pr (iid D m) bad) <= - (INR m * rate c (sup q) (D X))).
  { apply exp_le_inv. rewrite exp_ln, <- Pr_mean_le by lra. apply Pr_mono.
    intros s' bad_s'. apply (le_sup q (exist _ s' bad_s')). boundedness. }
  assert ((t - rate c (sup q) (D X)) * INR m <= excess / 2)
    by (apply -> le_div_iff; lra).
  unfold excess in *. lra.
Qed.
End UnitVariable.

Theorem chernoff_kl {Z} (D : law Z) (X : Z -> R) m delta :
  in_range X 0 1 -> regular_variable D X ->
  1 <= INR m -> 0 < delta -> delta < 1 ->
  with_confidence (iid D m) delta (fun s =>
    D X <= kl_inverse (mean X s) (ln (1 / delta) / INR m)).
Proof.
  intros range regular size positive below_1. set (t := ln (1 / delta) / INR m).
  destruct (expect_between _ D X 0 1 range) as [_ [small | one]].
  - eapply with_confidence_of_tail.
    + etransitivity; [apply (Pr_rate_exceeds D X m range size t) |].
      * apply div_nonneg; [apply ln_div_nonneg |]; lra.
      * exact small.
      * rewrite <- (exp_ln delta) by easy. apply exp_le. unfold t.
        rewrite ln_div, ln_1 by lra. right. field. lra.
    + intros s typical. apply Rnot_lt_le. intros above. apply typical.
      apply rate_above_kl_inverse; [now apply mean_between | easy | lra].
  - apply with_confidence_of_tail with (fun s => total X s < INR m).
    + rewrite Pr_total_below_size by auto. lra.
    + intros s full. pose proof (mean_between X 0 1 s size range).
      assert (1 <= mean X s) by (apply le_div_iff; lra).
      pose proof (kl_inverse_range (mean X s) t). lra.
Qed.


Theorem chernoff_kl_lower {Z} (D : law Z) (X : Z -> R) m mu epsilon :
  in_range X 0 1 -> mean_equals D X mu ->
  1 <= INR m -> mu < 1 -> 0 < epsilon -> epsilon < mu ->
  Pr (iid D m) (fun s => mu - mean X s >= epsilon)
  <= exp (- INR m * bernoulli_kl (mu - epsilon) mu).
Proof.
  intros range centre size ? ? ?. unfold mean_equals in centre. subst mu.
  destruct (kl_is_rate (D X - epsilon) (D X)) as (c & nonneg & ->); try lra.
  rewrite Ropp_mult_distr_l_reverse, <- (Pr_mean_le D X m) by easy.
  apply Pr_mono. intros s far. lra.
Qed.

Theorem chernoff_kl_upper {Z} (D : law Z) (X : Z -> R) m mu epsilon :
  in_range X 0 1 -> mean_equals D X mu ->
  1 <= INR m -> 0 < mu -> 0 < epsilon -> mu + epsilon < 1 ->
  Pr (iid D m) (fun s => mean X s - mu >= epsilon)
  <= exp (- INR m * bernoulli_kl (mu + epsilon) mu).
Proof.
  intros range centre size ? ? ?.
  replace (bernoulli_kl _ _) with (bernoulli_kl (1 - mu - epsilon) (1 - mu)).
  2: { unfold bernoulli_kl. replace (1 - (1 - mu)) with mu by ring.
       replace (1 - (1 - mu - epsilon)) with (mu + epsilon) by ring.
       replace (1 - (mu + epsilon)) with (1 - mu - epsilon) by ring. ring. }
  rewrite <- (chernoff_kl_lower D (fun z => -1 * X z + 1)); try lra.
  - apply Pr_mono. intros s. unfold mean.
    rewrite total_add, total_scale, total_const.
    replace ((_ + _) / INR m) with (1 - total X s / INR m) by (field; lra). lra.
  - intros z. specialize (range z). lra.
  - unfold mean_equals in *. rewrite expect_affine by boundedness. lra.
Qed.

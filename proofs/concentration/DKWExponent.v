(** * One tilt that serves every probability

    For [0 < epsilon < 1] there is an [a > 0] with

      (p + epsilon) ln (1 + a / p) >= ln (1 + a) + 2 epsilon^2

    for every [p > 0]. This is the calculus behind DKW.v.

    In terms of [t = ln (1 + a / p)] the left side is [a t / (e^t - 1)] plus
    [epsilon t], which is convex. The intermediate value theorem finds a saddle
    point: a [p] that is the worst for [a], while [a] is the best for [p]. There
    Hoeffding's lemma gives the bound. *)

From Coq Require Ranalysis5.
From Symbounds Require Export UnboundedMeans ElementaryBounds.

Lemma tangent_below (f f' f'' : R -> R) x y :
  (forall t, 0 < t -> derivable_pt_lim f t (f' t)) ->
  (forall t, 0 < t -> derivable_pt_lim f' t (f'' t)) ->
  (forall t, 0 < t -> 0 <= f'' t) ->
  0 < x -> 0 < y -> f x + f' x * (y - x) <= f y.
Proof.
  intros first second convex ? ?.
  assert (rising : forall u v, 0 < u < v -> f' u <= f' v).
  { intros u v order. destruct (MVT_cor2 f' f'' u v) as (c & ? & ?);
      [easy | intros; apply second; lra |].
    specialize (convex c). nra. }
  destruct (Rtotal_order x y) as [less | [-> | more]]; [| lra |].
  - destruct (MVT_cor2 f f' x y less) as (c & ? & ?);
      [intros; apply first; lra |].
    specialize (rising x c). nra.
  - destruct (MVT_cor2 f f' y x more) as (c & ? & ?);
      [intros; apply first; lra |].
    specialize (rising c x). nra.
Qed.

Section Saddle.
Let grows t : 0 < t -> t + t ^ 2 / 4 <= exp t - 1.
Proof.
  intros. pose proof (exp_ineq1_le (t / 2)).
  replace (exp t) with (exp (t / 2) * exp (t / 2))
    by (rewrite <- exp_plus; f_equal; lra).
  nra.
Qed.

Let worst t := 1 / t - 1 / (exp t - 1).
Let deviation_at t := worst t * (1 - worst t) * t.

Let worst_positive t : 0 < t -> 0 < worst t.
Proof.
  intros positive. pose proof (grows t positive). unfold worst.
  enough (/ (exp t - 1) < / t) by lra.
  assert (t < exp t - 1) by nra. apply Rinv_lt_contravar; nra.
Qed.

Let convex t u : 0 < t -> 0 < u ->
  t / (exp t - 1) - t * (1 - worst t) / (exp t - 1) * (u - t)
  <= u / (exp u - 1).
Proof.
  intros positive ?. pose proof (grows t positive).
  rewrite <- (tangent_below (fun t => t / (exp t - 1))
    (fun t => (exp t - 1 - t * exp t) / ((exp t - 1) * (exp t - 1)))
    (fun t => exp t * (t * (exp t + 1) - 2 * (exp t - 1)) / (exp t - 1) ^ 3)
    t u); try easy; [right; unfold worst; field; nra | ..];
    intros v ?; assert (0 < exp v - 1) by (specialize (grows v); nra).
  1, 2: eapply derivative_eq; [differentiate; nra | unfold Rsqr; field; lra].
  apply div_nonneg; [apply Rmult_le_pos; [lra |] | now apply pow_lt].
  pose proof (ln_1_plus_ge (exp v - 1) ltac:(lra)) as rational.
  rewrite Rplus_minus, ln_exp, div_le_iff in rational; lra.
Qed.

Let saddle epsilon :
  0 < epsilon < 1 -> exists t, 0 < t /\ deviation_at t = epsilon.
Proof.
  intros range. set (far := 6 / (1 - epsilon)).
  assert (6 < far) by (apply lt_div_iff; lra).
  destruct (Ranalysis5.IVT_interv (fun t => deviation_at t - epsilon)
              epsilon far) as (t & ? & ?); [| lra | | | exists t; lra].
  - intros t inside. pose proof (grows t ltac:(lra)).
    apply derivable_continuous_pt. eexists. unfold derivable_pt_abs.
    unfold deviation_at, worst. differentiate; nra.
  - pose proof (pow2_ge_0 (worst epsilon - 1 / 2)). unfold deviation_at. nra.
  - pose proof (grows far ltac:(lra)). set (x := exp far - 1) in *.
    assert (0 < x) by nra.
    replace (deviation_at far) with ((1 - far / x) * (1 - 1 / far + 1 / x))
      by (unfold deviation_at, worst; fold x; field; lra).
    assert (epsilon = 1 - 6 * (1 / far)) by (unfold far; field; lra).
    assert (0 < 1 / far /\ 0 < 1 / x /\ 0 < far / x) as (? & ? & ?)
      by (repeat split; apply Rdiv_lt_0_compat; lra).
    assert (far / x <= 4 * (1 / far)).
    { apply div_le_iff; [easy |].
      replace (4 * (1 / far) * x) with (4 * x / far) by lra.
      apply le_div_iff; lra. }
    set (u := 1 / far) in *. set (v := far / x) in *. set (w := 1 / x) in *.
    nra.
Qed.

Lemma dkw_tilt epsilon :
  0 < epsilon < 1 -> exists a, 0 < a /\ forall p, 0 < p ->
  ln (1 + a) + 2 * epsilon ^ 2 <= (p + epsilon) * ln (1 + a / p).
Proof.
  intros range. destruct (saddle epsilon range) as (t & positive & solved).
  pose proof (worst_positive t positive). pose proof (grows t positive).
  assert (0 < exp t - 1) by nra. unfold deviation_at in solved.
  assert (0 < worst t * t) by nra. assert (worst t < 1) by nra.
  set (a := worst t * (exp t - 1)). assert (0 < a) by (unfold a; nra).
  exists a. split; [easy |]. intros p ?. set (q := worst t + epsilon).
  transitivity (q * t).
  - assert (tilted : q * (1 + a) = worst t * exp t).
    { unfold q, a. rewrite <- solved. unfold worst. field. lra. }
    assert (0 <= q <= 1) by (split; [unfold q; lra | unfold a in *; nra]).
    enough (ln (1 + a) + q * (4 * epsilon - t)
            <= worst t * (4 * epsilon) + (4 * epsilon) ^ 2 / 8)
      by (unfold q in *; lra).
    apply exp_le_inv. rewrite <- two_values_mgf_le, exp_plus, exp_ln by lra.
    etransitivity; [apply Rmult_le_compat_l, exp_below_chord; lra |].
    replace (exp (4 * epsilon)) with (exp t * exp (4 * epsilon - t))
      by (rewrite <- exp_plus; f_equal; ring).
    rewrite <- Rmult_assoc, <- tilted. unfold a in *. lra.
  - assert (0 < a / p) by now apply Rdiv_lt_0_compat.
    assert (later : 0 < ln (1 + a / p))
      by (rewrite <- ln_1; apply ln_increasing; lra).
    pose proof (convex t _ positive later) as tangent.
    rewrite exp_ln in tangent by lra.
    apply (Rmult_le_compat_l a) in tangent; [| lra].
    set (u := ln _) in *. unfold q. rewrite <- solved.
    replace (a * (u / _)) with (p * u) in tangent by (field; lra).
    replace (a * _)
      with (worst t * (t - t * (1 - worst t) * (u - t))) in tangent
      by (unfold a; field; lra).
    lra.
Qed.
End Saddle.

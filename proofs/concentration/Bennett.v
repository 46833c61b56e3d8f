(** * The inequalities of Bennett and Bernstein

    A centred variable that is at most b has exp (t x) under a parabola, so its
    moment generating function is at most exp (v (e^(t b) - 1 - t b) / b^2).
    Chernoff's method at t = ln (1 + b epsilon / v) / b gives Bennett's bound.
    Bernstein's follows by a rational lower bound on its exponent, and the
    deviation at a given level by an upper bound on that exponent's inverse. *)

From Symbounds Require Export Chernoff ElementaryBounds.
From Symbounds Require Import UnboundedMeans.

Lemma bennett_mgf_le {Z} (D : law Z) X b v t :
  at_most_above_mean D X b -> variance_at_most D X v -> 0 < b -> 0 <= t ->
  D (fun z => exp (t * (X z - D X)))
  <= exp ((exp (t * b) - 1 - t * b) / b ^ 2 * v).
Proof.
  intros [bounded_X below] variance positive nonneg.
  set (curvature := (exp (t * b) - 1 - t * b) / b ^ 2).
  assert (0 <= curvature).
  { pose proof (exp_ineq1_le (t * b)). apply div_nonneg; nra. }
  transitivity
    (D (fun z => curvature * (X z - D X) ^ 2 + (t * X z + (1 - t * D X)))).
  - apply expect_mono; try boundedness. intros z.
    rewrite (exp_le_parabola b) by easy. unfold curvature. lra.
  - rewrite expect_linear, expect_affine by boundedness.
    rewrite <- exp_ineq1_le. unfold variance_at_most in variance. nra.
Qed.

Theorem bennett {Z} (D : law Z) (X : Z -> R) m b v epsilon :
  at_most_above_mean D X b -> variance_at_most D X v ->
  1 <= INR m -> 0 <= epsilon -> 0 < v -> 0 < b ->
  Pr (iid D m) (fun s => mean X s - D X >= epsilon)
  <= exp (- (INR m * v / b ^ 2)
          * ((1 + b * epsilon / v) * ln (1 + b * epsilon / v)
             - b * epsilon / v)).
Proof.
  intros above variance size ? ? ?. pose proof (proj1 above) as bounded_X.
  set (u := b * epsilon / v). set (t := ln (1 + u) / b).
  assert (u_nonneg : 0 <= u) by (apply div_nonneg; nra).
  assert (t_nonneg : 0 <= t) by (apply div_nonneg; [apply ln_nonneg |]; lra).
  rewrite (Pr_ge_le_exp _ (fun s => mean X s - D X) (INR m * t))
    by (boundedness || nra).
  rewrite (expect_ext _ _ (fun s => exp (total (fun z => t * (X z - D X)) s))).
  2: { intros s. f_equal. unfold mean, Rminus.
       rewrite total_scale, total_add, total_const. field. lra. }
  etransitivity.
  - apply Rmult_le_compat_l; [apply exp_nonneg |].
    apply expect_exp_total_le; [boundedness |].
    now apply (bennett_mgf_le D X b v).
  - rewrite <- exp_plus. apply exp_le.
    replace (t * b) with (ln (1 + u)) by (unfold t; field; lra).
    rewrite exp_ln by lra. right. unfold t, u. field. lra.
Qed.

Theorem bernstein {Z} (D : law Z) (X : Z -> R) m b v epsilon :
  at_most_above_mean D X b -> variance_at_most D X v ->
  1 <= INR m -> 0 <= epsilon -> 0 < v -> 0 < b ->
  Pr (iid D m) (fun s => mean X s - D X >= epsilon)
  <= exp (- INR m * epsilon ^ 2 / (2 * v + 2 * b * epsilon / 3)).
Proof.
  intros. rewrite (bennett D X m b v) by easy. apply exp_le.
  set (u := b * epsilon / v).
  assert (u_nonneg : 0 <= u) by (apply div_nonneg; nra).
  assert (0 <= INR m * v / b ^ 2) by (apply div_nonneg; nra).
  transitivity (- (INR m * v / b ^ 2) * (u ^ 2 / (2 + 2 * u / 3))).
  - apply Rmult_le_compat_neg_l; [lra | now apply bennett_function_ge].
  - right. unfold u. field. nra.
Qed.

Lemma near_mean_bounded {Z} (D : law Z) X b : near_mean D X b -> bounded X.
Proof.
  intros near. exists (b + Rabs (D X)). intros z. specialize (near z).
  split_Rabs; lra.
Qed.

Lemma near_mean_above {Z} (D : law Z) X b :
  near_mean D X b -> at_most_above_mean D X b.
Proof.
  intros near. split; [now apply (near_mean_bounded D X b) |].
  intros z. specialize (near z). split_Rabs; lra.
Qed.

Lemma near_mean_opposite {Z} (D : law Z) X b v :
  near_mean D X b -> variance_at_most D X v ->
  at_most_above_mean D (fun z => - X z) b /\
  variance_at_most D (fun z => - X z) v.
Proof.
  intros near spread. pose proof (near_mean_bounded D X b near). split.
  - split; [now apply bounded_opp |]. intros z. specialize (near z).
    rewrite expect_opp by easy. split_Rabs; lra.
  - unfold variance_at_most in *. rewrite expect_opp, <- spread by easy.
    right. apply expect_ext. intros z. ring.
Qed.

Theorem bernstein_lower {Z} (D : law Z) (X : Z -> R) m b v epsilon :
  near_mean D X b -> variance_at_most D X v ->
  1 <= INR m -> 0 <= epsilon -> 0 < v -> 0 < b ->
  Pr (iid D m) (fun s => D X - mean X s >= epsilon)
  <= exp (- INR m * epsilon ^ 2 / (2 * v + 2 * b * epsilon / 3)).
Proof.
  intros near spread **. pose proof (near_mean_bounded D X b near).
  destruct (near_mean_opposite D X b v near spread).
  rewrite <- (bernstein D (fun z => - X z) m b v epsilon) by easy.
  apply Pr_mono. intros s. rewrite mean_opp, expect_opp by easy. lra.
Qed.

Theorem bernstein_two_sided {Z} (D : law Z) (X : Z -> R) m b v epsilon :
  near_mean D X b -> variance_at_most D X v ->
  1 <= INR m -> 0 <= epsilon -> 0 < v -> 0 < b ->
  Pr (iid D m) (fun s => Rabs (mean X s - D X) >= epsilon)
  <= 2 * exp (- INR m * epsilon ^ 2 / (2 * v + 2 * b * epsilon / 3)).
Proof.
  intros near **. apply Pr_abs_le.
  - apply bernstein; try easy. now apply near_mean_above.
  - rewrite <- (bernstein_lower D X m b v epsilon) by easy.
    apply Pr_mono. intros s. lra.
Qed.

(** ** At a given level *)

Lemma bennett_at_level {Z} (D : law Z) (X : Z -> R) m b v level :
  at_most_above_mean D X b -> variance_at_most D X v ->
  1 <= INR m -> 0 <= level -> 0 < v -> 0 < b ->
  Pr (iid D m) (fun s =>
    mean X s - D X >= sqrt (2 * v * level / INR m) + b * level / (3 * INR m))
  <= exp (- level).
Proof.
  intros. set (r := sqrt (2 * v * level / INR m)).
  assert (0 <= r) by apply sqrt_pos.
  replace level with (INR m * r ^ 2 / (2 * v)).
  2: { unfold r. rewrite pow2_sqrt; [field | apply div_nonneg]; nra. }
  set (w := b * r / v). assert (sign : 0 <= w) by (apply div_nonneg; nra).
  replace (r + _) with (v / b * (w + w ^ 2 / 6)) by (unfold w; field; lra).
  assert (0 <= v / b) by (apply div_nonneg; lra).
  rewrite (bennett D X m b v) by (easy || (apply Rmult_le_pos; nra)).
  replace (b * _ / v) with (w + w ^ 2 / 6) by (field; lra).
  assert (0 <= INR m * v / b ^ 2) by (apply div_nonneg; nra).
  apply exp_le. transitivity (- (INR m * v / b ^ 2) * (w ^ 2 / 2)).
  - apply Rmult_le_compat_neg_l; [lra | now apply bennett_function_inverted].
  - right. unfold w. field. lra.
Qed.

Theorem bernstein_deviation {Z} (D : law Z) (X : Z -> R) m b variance delta :
  at_most_above_mean D X b -> variance_at_most D X variance ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < variance -> 0 < b ->
  with_confidence (iid D m) delta (fun s =>
    mean X s - D X <= sqrt (2 * variance * ln (1 / delta) / INR m)
                      + b * ln (1 / delta) / (3 * INR m)).
Proof.
  intros ? ? ? positive small **.
  pose proof (ln_inverse_positive delta (conj positive small)).
  eapply with_confidence_of_tail.
  - rewrite (bennett_at_level D X m b variance (ln (1 / delta))) by (easy || lra).
    right. now apply exp_opp_ln_inverse.
  - intros s. cbv beta. lra.
Qed.

Theorem bernstein_deviation_lower {Z} (D : law Z) (X : Z -> R) m b variance delta :
  near_mean D X b -> variance_at_most D X variance ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < variance -> 0 < b ->
  with_confidence (iid D m) delta (fun s =>
    D X - mean X s <= sqrt (2 * variance * ln (1 / delta) / INR m)
                      + b * ln (1 / delta) / (3 * INR m)).
Proof.
  intros near spread **. pose proof (near_mean_bounded D X b near).
  destruct (near_mean_opposite D X b variance near spread).
  unfold with_confidence. eapply Rge_trans.
  2: now apply (bernstein_deviation D (fun z => - X z) m b variance delta).
  apply Rle_ge, Pr_mono. intros s. rewrite mean_opp, expect_opp by easy. lra.
Qed.

Theorem bernstein_deviation_two_sided {Z} (D : law Z) (X : Z -> R) m b variance delta :
  near_mean D X b -> variance_at_most D X variance ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < variance -> 0 < b ->
  with_confidence (iid D m) delta (fun s =>
    Rabs (mean X s - D X) <= sqrt (2 * variance * ln (2 / delta) / INR m)
                             + b * ln (2 / delta) / (3 * INR m)).
Proof.
  intros near spread **. pose proof (near_mean_bounded D X b near).
  pose proof (near_mean_above D X b near).
  destruct (near_mean_opposite D X b variance near spread).
  replace (2 / delta) with (1 / (delta / 2)) by (field; lra).
  set (level := ln (1 / (delta / 2))). set (width := sqrt _ + _).
  assert (0 < level) by (apply ln_inverse_positive; lra).
  apply with_confidence_of_tail with (fun s => Rabs (mean X s - D X) >= width);
    [| intros; lra].
  transitivity (2 * exp (- level)).
  - apply Pr_abs_le; [apply bennett_at_level; easy || lra |].
    rewrite <- (bennett_at_level D (fun z => - X z) m b variance level)
      by (easy || lra).
    apply Pr_mono. intros s. rewrite mean_opp, expect_opp by easy.
    unfold width. lra.
  - unfold level. rewrite exp_opp_ln_inverse; lra.
Qed.

(** * The inequalities of Bennett and Bernstein

    A centred variable that is at most b has exp (t x) under a parabola, so its
    moment generating function is at most exp (v (e^(t b) - 1 - t b) / b^2).
    Chernoff's method at t = ln (1 + b epsilon / v) / b gives Bennett's bound.
    Bernstein's follows by a rational lower bound on its exponent. *)

From Symbounds Require Export Chernoff ElementaryBounds.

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

Theorem bernstein_two_sided {Z} (D : law Z) (X : Z -> R) m b v epsilon :
  near_mean D X b -> variance_at_most D X v ->
  1 <= INR m -> 0 <= epsilon -> 0 < v -> 0 < b ->
  Pr (iid D m) (fun s => Rabs (mean X s - D X) >= epsilon)
  <= 2 * exp (- INR m * epsilon ^ 2 / (2 * v + 2 * b * epsilon / 3)).
Proof.
  intros near spread **. pose proof (near_mean_bounded D X b near) as finite.
  apply Pr_abs_le.
  - apply bernstein; try easy. split; [easy |].
    intros z. specialize (near z). split_Rabs; lra.
  - rewrite <- (bernstein D (fun z => - X z) m b v epsilon); try easy.
    + apply Pr_mono. intros s. rewrite mean_opp, expect_opp by easy. lra.
    + split; [now apply bounded_opp |]. intros z. specialize (near z).
      rewrite expect_opp by easy. split_Rabs; lra.
    + unfold variance_at_most in *. rewrite expect_opp, <- spread by easy.
      right. apply expect_ext. intros z. ring.
Qed.

(** * Margin bounds for linear classes, kernels and convex hulls

    Each is a general margin bound with the class's complexity put in. *)

From Symbounds Require Export Linear MarginUniform.

Lemma linear_rademacher_rad {Z I} (F : I -> Z -> R) r Lambda m (D : law Z) :
  inhabited I -> linear_class F r Lambda ->
  1 <= INR m -> 0 <= r -> 0 <= Lambda ->
  rad D F m <= r * Lambda / sqrt (INR m).
Proof.
  intros. apply rad_le; eauto using linear_rademacher,
    bounded_class_pointwise, linear_class_bounded.
Qed.

Lemma margin_term_le c rho x a b :
  0 <= c -> 0 < rho -> x <= a / b -> c / rho * x <= c * a / (rho * b).
Proof.
  intros ? ? below. assert (0 <= c / rho) by now apply div_nonneg.
  transitivity (c / rho * (a / b)); [nra |].
  unfold Rdiv. rewrite Rinv_mult. lra.
Qed.

Theorem linear_margin {Z I} (D : law Z) y (F : I -> Z -> R) r Lambda m rho
    delta :
  sign_valued y -> margin_swappable D y F m ->
  inhabited I -> linear_class F r Lambda ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < rho -> 0 <= r -> 0 <= Lambda ->
  with_confidence (iid D m) delta (fun s => forall i,
    risk D y (F i)
    <= emp_margin_loss y rho (F i) s + 2 * r * Lambda / (rho * sqrt (INR m))
       + sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  intros. eapply with_confidence_mono.
  - apply (margin D y F m rho); eauto using linear_class_bounded.
  - intros s holds i. specialize (holds i).
    enough (2 / rho * rad D F m <= 2 * (r * Lambda) / (rho * sqrt (INR m)))
      by lra.
    apply margin_term_le, linear_rademacher_rad; routine.
Qed.

Theorem linear_margin_uniform {Z I} (D : law Z) y (F : I -> Z -> R) r Lambda m
    rho_max delta :
  sign_valued y -> margin_swappable D y F m ->
  inhabited I -> linear_class F r Lambda ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 <= r -> 0 <= Lambda ->
  with_confidence (iid D m) delta (fun s =>
    forall i rho, 0 < rho -> rho <= rho_max ->
    risk D y (F i)
    <= emp_margin_loss y rho (F i) s + 4 * r * Lambda / (rho * sqrt (INR m))
       + sqrt (ln (ln (2 * rho_max / rho) / ln 2) / INR m)
       + sqrt (ln (2 / delta) / (2 * INR m))).
Proof.
  intros. eapply with_confidence_mono.
  - apply (margin_uniform D y F m rho_max); eauto using linear_class_bounded.
  - intros s holds i rho positive within.
    specialize (holds i rho positive within).
    enough (4 / rho * rad D F m <= 4 * (r * Lambda) / (rho * sqrt (INR m)))
      by lra.
    apply margin_term_le, linear_rademacher_rad; routine.
Qed.

Theorem kernel_margin {Z I} (D : law Z) y (F : I -> Z -> R) K Lambda m rho
    delta :
  sign_valued y -> margin_swappable D y F m ->
  inhabited I -> kernel_class F K Lambda ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < rho -> 0 <= Lambda ->
  with_confidence (iid D m) delta (fun s => forall i,
    risk D y (F i)
    <= emp_margin_loss y rho (F i) s
       + 2 * Lambda * sqrt (trace K s) / (rho * INR m)
       + 3 * sqrt (ln (2 / delta) / (2 * INR m))).
Proof.
  intros. eapply with_confidence_mono.
  - apply (margin_empirical D y F m rho);
      eauto using kernel_class_pointwise_bounded.
  - intros s holds i. specialize (holds i).
    enough (2 / rho * emp_rad F s
            <= 2 * (Lambda * sqrt (trace K s)) / (rho * INR m)) by lra.
    apply margin_term_le, kernel_rademacher; routine.
Qed.

Theorem convex_hull_margin {Z I J} (D : law Z) y (G : J -> Z -> R)
    (F : I -> Z -> R) m rho delta :
  sign_valued y -> inhabited I -> bounded_class F ->
  inhabited J -> in_convex_hull G F -> margin_swappable D y G m ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < rho ->
  with_confidence (iid D m) delta (fun s => forall j,
    risk D y (G j)
    <= emp_margin_loss y rho (G j) s + 2 * rad D F m / rho
       + sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  intros. eapply with_confidence_mono.
  - apply (margin D y G m rho); eauto using convex_hull_bounded.
  - intros s holds j. specialize (holds j).
    assert (rad D G m <= rad D F m) by now apply convex_hull_rad.
    assert (0 <= 2 / rho) by (apply div_nonneg; lra).
    enough (2 / rho * rad D G m <= 2 / rho * rad D F m) by lra. nra.
Qed.

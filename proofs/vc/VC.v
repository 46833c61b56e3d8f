(** * The VC bound

    On a sample, a binary class gives at most [growth F m] vectors, each of
    norm sqrt m, so Massart's lemma bounds its complexity. Sauer's lemma bounds
    the growth function, and the bound for binary classification turns the
    complexity into a risk. *)

From Symbounds Require Export Binary Massart Sauer.

(** Massart's lemma, when the bound is on each value and not on the norm. *)
Lemma massart_values {Z I} (F : I -> Z -> R) m (s : sample Z m) N r :
  inhabited I -> vectors_at_most F s N -> class_in_range F (- r) r ->
  1 <= INR m -> 1 <= N -> 0 <= r ->
  emp_rad F s <= r * sqrt (2 * ln N / INR m).
Proof.
  intros nonempty few range size some nonneg.
  assert (root_positive : 0 < sqrt (INR m)) by (apply sqrt_lt_R0; lra).
  rewrite (massart F m s N (sqrt (INR m) * r)); try (easy || nra).
  - rewrite sqrt_div_alt by lra. rewrite <- (sqrt_sqrt (INR m)) at 2 by lra.
    right. field. lra.
  - intros i. apply sqrt_le; [nra |].
    rewrite Rpow_mult_distr, pow2_sqrt, <- (total_const _ s) by lra.
    apply total_mono. intros z _. specialize (range i z). nra.
Qed.

Theorem massart_growth {Z I} (F : I -> Z -> R) m (s : sample Z m) :
  inhabited I -> binary_class F -> 1 <= INR m ->
  emp_rad F s <= sqrt (2 * ln (growth F m) / INR m).
Proof.
  intros nonempty binary size. rewrite <- (Rmult_1_l (sqrt _)).
  apply massart_values; try routine.
  - now apply vectors_at_most_growth.
  - now apply binary_class_in_range.
  - now apply (one_le_growth F s).
Qed.

Theorem vc_rademacher {Z I} (F : I -> Z -> R) m (s : sample Z m) d :
  inhabited I -> binary_class F -> vc_at_most F (INR d) ->
  1 <= INR d -> INR d <= INR m ->
  emp_rad F s <= sqrt (2 * INR d * ln (exp 1 * INR m / INR d) / INR m).
Proof.
  intros nonempty binary small ? ?. rewrite massart_growth by routine.
  apply sqrt_le_1_alt, div_INR_le.
  enough (ln (growth F m) <= INR d * ln (exp 1 * INR m / INR d)) by lra.
  pose proof (exp_pos 1). pose proof (one_le_growth F s nonempty binary).
  rewrite <- ln_pow by (apply Rdiv_lt_0_compat; nra).
  apply ln_le; [lra | now apply sauer_exponential].
Qed.

Theorem vc {Z I} (D : law Z) y (F : I -> Z -> R) m d delta :
  sign_valued y -> inhabited I -> binary_class F -> margin_swappable D y F m ->
  vc_at_most F (INR d) ->
  1 <= INR d -> INR d <= INR m -> 0 < delta -> delta < 1 ->
  with_confidence (iid D m) delta (fun s => forall i,
    risk D y (F i)
    <= emp_risk y (F i) s
       + sqrt (2 * INR d * ln (exp 1 * INR m / INR d) / INR m)
       + sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  intros.
  assert (rad D F m <= sqrt (2 * INR d * ln (exp 1 * INR m / INR d) / INR m)).
  { apply rad_le; [routine .. |]. intros s. now apply vc_rademacher. }
  eapply with_confidence_mono; [apply (binary D y F); routine |].
  intros s holds i. specialize (holds i). lra.
Qed.

(** * Rational bounds on the logarithm and the exponential

    Each inequality here holds with equality at 0, and is proved by showing
    that the difference of its sides has a non-negative derivative (for some,
    by the same argument applied to the derivative). They are the calculus
    behind the inequalities of Bennett and Bernstein and behind the factor
    2 sqrt m in the PAC-Bayes bounds. *)

From Symbounds Require Export HoeffdingLemma.

Lemma le_by_derivative (f g slope : R -> R) :
  f 0 = g 0 ->
  (forall x, 0 <= x -> derivable_pt_lim (fun x => g x - f x) x (slope x)) ->
  (forall x, 0 <= x -> 0 <= slope x) ->
  forall x, 0 <= x -> f x <= g x.
Proof.
  intros start derivative rising x nonneg. enough (0 <= g x - f x) by lra.
  apply (nonneg_from_derivative (fun x => g x - f x) slope); routine.
Qed.

Local Ltac check_derivative :=
  intros ? ?; cbn [pow]; eapply derivative_eq;
  [differentiate; nra | unfold Rsqr; field; nra].

Lemma ln_1_plus_ge x : 0 <= x -> 2 * x / (2 + x) <= ln (1 + x).
Proof.
  revert x.
  apply le_by_derivative with (fun x => x ^ 2 / ((1 + x) * (2 + x) ^ 2)).
  - rewrite !Rplus_0_r, ln_1. field.
  - check_derivative.
  - intros x nonneg. apply div_nonneg; nra.
Qed.

Lemma ln_1_plus_le x : 0 <= x -> ln (1 + x) <= x * (6 + x) / (6 + 4 * x).
Proof.
  revert x.
  apply le_by_derivative with (fun x => x ^ 3 / ((1 + x) * (3 + 2 * x) ^ 2)).
  - rewrite !Rplus_0_r, ln_1. field.
  - check_derivative.
  - intros x nonneg. apply div_nonneg; nra.
Qed.

(** Below [b], the exponential lies under the parabola that touches it at 0
    and meets it again at [b]. *)
Lemma exp_le_parabola b x t :
  0 < b -> x <= b -> 0 <= t ->
  exp (t * x) <= 1 + t * x + x ^ 2 * (exp (t * b) - 1 - t * b) / b ^ 2.
Proof.
  intros positive below. revert t.
  apply le_by_derivative with
    (fun t => x + x ^ 2 * (exp (t * b) - 1) / b - x * exp (t * x)).
  { rewrite !Rmult_0_l, exp_0. field. lra. }
  { check_derivative. }
  apply le_by_derivative with (fun t => x ^ 2 * (exp (t * b) - exp (t * x))).
  { rewrite !Rmult_0_l, exp_0. field. lra. }
  { check_derivative. }
  intros t nonneg.
  assert (exp (t * x) <= exp (t * b)) by (apply exp_le; nra).
  apply Rmult_le_pos; [apply pow2_ge_0 | lra].
Qed.

(** Bennett's exponent is at least Bernstein's. *)
Lemma bennett_function_ge u :
  0 <= u -> u ^ 2 / (2 + 2 * u / 3) <= (1 + u) * ln (1 + u) - u.
Proof.
  revert u.
  apply le_by_derivative with
    (fun u => ln (1 + u) - 3 * u * (6 + u) / (2 * (3 + u) ^ 2)).
  { rewrite !Rplus_0_r, ln_1. field. }
  { check_derivative. }
  apply le_by_derivative with
    (fun u => u ^ 2 * (9 + u) / ((1 + u) * (3 + u) ^ 3)).
  { rewrite !Rplus_0_r, ln_1. field. }
  { check_derivative. }
  intros u nonneg. apply div_nonneg; [nra |].
  apply Rmult_lt_0_compat; [| apply pow_lt]; lra.
Qed.

Lemma bennett_function_inverted w : 0 <= w ->
  w ^ 2 / 2 <= (1 + (w + w ^ 2 / 6)) * ln (1 + (w + w ^ 2 / 6)) - (w + w ^ 2 / 6).
Proof.
  assert (origin : 1 + (0 + 0 ^ 2 / 6) = 1) by field.
  assert (logarithm : forall w, 0 <= w ->
    3 * w / (3 + w) <= ln (1 + (w + w ^ 2 / 6))).
  { apply le_by_derivative with
      (fun w => w ^ 2 * (9 + 2 * w) / ((6 + 6 * w + w ^ 2) * (3 + w) ^ 2)).
    { rewrite origin, ln_1. field. }
    { check_derivative. }
    intros x ?. apply div_nonneg; [nra |].
    apply Rmult_lt_0_compat; [| apply pow_lt]; nra. }
  revert w. apply le_by_derivative with
    (fun w => (3 + w) / 3 * (ln (1 + (w + w ^ 2 / 6)) - 3 * w / (3 + w))).
  { rewrite origin, ln_1. field. }
  { check_derivative. }
  intros w sign. specialize (logarithm w sign). apply Rmult_le_pos; lra.
Qed.

(** * Hoeffding's lemma

    If [f] lies in an interval of length [c], then
    [E exp (t (f - E f)) <= exp (t^2 c^2 / 8)] for [t >= 0].

    The exponential lies below its chord, which reduces the claim to a variable
    with two values, 1 with probability [p] and otherwise 0. For that one,
    [gap u = p u + u^2 / 8 - ln (1 - p + p exp u)] vanishes at 0 with its
    derivative, and its second derivative is a square. *)

From Symbounds Require Export Expectation.

Lemma nonneg_from_derivative (g g' : R -> R) :
  g 0 = 0 -> (forall x, 0 <= x -> derivable_pt_lim g x (g' x)) ->
  (forall x, 0 <= x -> 0 <= g' x) -> forall x, 0 <= x -> 0 <= g x.
Proof.
  intros start derivative rising x [positive | <-]; [| lra].
  destruct (MVT_cor2 g g' 0 x positive) as [c [slope between]].
  - intros c [? _]. now apply derivative.
  - specialize (rising c). nra.
Qed.

Lemma derivative_eq g x l l' :
  derivable_pt_lim g x l -> l = l' -> derivable_pt_lim g x l'.
Proof. now intros ? <-. Qed.

(** Differentiates by the shape of the function, leaving its divisors and the
    arguments of its logarithms to be shown non-zero and positive. *)
Ltac differentiate :=
  lazymatch goal with
  | |- derivable_pt_lim (fun _ => ?c) _ _ => apply (derivable_pt_lim_const c)
  | |- derivable_pt_lim (fun u => u) _ _ => apply derivable_pt_lim_id
  | |- derivable_pt_lim (fun u => @?f u + @?g u) _ _ =>
      apply (derivable_pt_lim_plus f g); differentiate
  | |- derivable_pt_lim (fun u => @?f u - @?g u) _ _ =>
      apply (derivable_pt_lim_minus f g); differentiate
  | |- derivable_pt_lim (fun u => @?f u * @?g u) _ _ =>
      apply (derivable_pt_lim_mult f g); differentiate
  | |- derivable_pt_lim (fun u => @?f u / @?g u) _ _ =>
      apply (derivable_pt_lim_div f g); [differentiate .. | cbv beta]
  | |- derivable_pt_lim (fun u => ln (@?f u)) _ _ =>
      apply (derivable_pt_lim_comp f ln);
      [differentiate | apply derivable_pt_lim_ln; cbv beta]
  | |- derivable_pt_lim (fun u => exp (@?f u)) _ _ =>
      apply (derivable_pt_lim_comp f exp);
      [differentiate | apply derivable_pt_lim_exp]
  | |- derivable_pt_lim _ _ _ => apply derivable_pt_lim_exp
  end.

Section TwoValues.
Variable p : R.
Hypothesis probability : 0 <= p <= 1.

Let gap u := p * u + u * u / 8 - ln (1 - p + p * exp u).
Let slope u := p + u / 4 - p * exp u / (1 - p + p * exp u).
Let curvature u := (1 / 2 - p * exp u / (1 - p + p * exp u)) ^ 2.

Lemma two_values_mgf_positive u : 0 < 1 - p + p * exp u.
Proof. pose proof (exp_pos u). nra. Qed.

Let gap_derivative u : derivable_pt_lim gap u (slope u).
Proof.
  pose proof (two_values_mgf_positive u). unfold gap, slope.
  eapply derivative_eq; [differentiate; lra |]. unfold Rsqr. field. lra.
Qed.

Let slope_derivative u : derivable_pt_lim slope u (curvature u).
Proof.
  pose proof (two_values_mgf_positive u). unfold slope, curvature.
  eapply derivative_eq; [differentiate; lra |]. unfold Rsqr. field. lra.
Qed.

Lemma two_values_mgf_le u :
  0 <= u -> 1 - p + p * exp u <= exp (p * u + u ^ 2 / 8).
Proof.
  intros u_nonneg.
  assert (slope_nonneg : forall x, 0 <= x -> 0 <= slope x).
  { apply (nonneg_from_derivative slope curvature); [| easy |].
    - unfold slope. rewrite exp_0. field. lra.
    - intros. apply pow2_ge_0. }
  assert (gap_nonneg : 0 <= gap u).
  { apply (nonneg_from_derivative gap slope); [| easy ..]. unfold gap.
    replace (1 - p + p * exp 0) with 1 by (rewrite exp_0; ring).
    rewrite ln_1. lra. }
  rewrite <- (exp_ln _ (two_values_mgf_positive u)). apply exp_le.
  unfold gap in gap_nonneg. lra.
Qed.
End TwoValues.

Lemma exp_below_chord x u : 0 <= x <= 1 -> exp (x * u) <= 1 - x + x * exp u.
Proof.
  intros between.
  pose proof (exp_above_tangent (x * u) 0) as at_0. rewrite exp_0 in at_0.
  pose proof (exp_above_tangent (x * u) u) as at_u.
  apply (Rmult_le_compat_l (1 - x)) in at_0; [| lra].
  apply (Rmult_le_compat_l x) in at_u; lra.
Qed.

Section AnyLaw.
Context {Z : Type} (D : law Z).

Lemma hoeffding_lemma_unit f t : in_range f 0 1 -> 0 <= t ->
  D (fun z => exp (t * (f z - D f))) <= exp (t ^ 2 / 8).
Proof.
  intros range t_nonneg. set (k := exp (- (D f * t))).
  assert (k_nonneg : 0 <= k) by apply exp_nonneg.
  transitivity (D (fun z => k * ((exp t - 1) * f z + 1))).
  - apply expect_mono; try boundedness. intros z.
    replace (t * (f z - D f)) with (- (D f * t) + f z * t) by ring.
    rewrite exp_plus. apply Rmult_le_compat_l; [easy |].
    pose proof (exp_below_chord (f z) t (range z)). lra.
  - rewrite expect_scale, expect_affine by boundedness.
    replace (t ^ 2 / 8) with (- (D f * t) + (D f * t + t ^ 2 / 8)) by ring.
    rewrite exp_plus. apply Rmult_le_compat_l; [easy |].
    pose proof (two_values_mgf_le (D f) (expect_between _ D _ _ _ range) t).
    lra.
Qed.

(** The catalogue's theorem, in ChernoffMethod.v, allows any [t]. *)
Lemma hoeffding_lemma f a b t : in_range f a b -> 0 <= t ->
  D (fun z => exp (t * (f z - D f))) <= exp (t ^ 2 * (b - a) ^ 2 / 8).
Proof.
  intros range t_nonneg.
  pose proof (expect_between _ D f a b range) as mean_range.
  destruct (Rle_lt_dec b a) as [constant | wide].
  - apply expect_le; [boundedness |]. intros z. specialize (range z).
    apply exp_le. replace (f z - D f) with 0 by lra.
    replace (b - a) with 0; lra.
  - set (g z := (f z - a) / (b - a)).
    assert (unit : in_range g 0 1).
    { intros z. specialize (range z).
      split; [apply le_div_iff | apply div_le_iff]; lra. }
    rewrite <- Rpow_mult_distr.
    rewrite <- (hoeffding_lemma_unit g (t * (b - a)) unit) by nra.
    apply Req_le, expect_ext. intros z. f_equal. unfold g.
    rewrite expect_div, expect_sub, expect_const by boundedness. field. lra.
Qed.

(** The same, when only the differences of [f] are known. *)
Corollary hoeffding_lemma_spread f c t :
  bounded f -> (forall z z', f z - f z' <= c) -> 0 <= t ->
  D (fun z => exp (t * (f z - D f))) <= exp (t ^ 2 * c ^ 2 / 8).
Proof.
  intros bounded_f spread t_nonneg.
  replace c with (sup f - (sup f - c)) by ring.
  apply hoeffding_lemma; [| easy]. intros z. split; [| now apply le_sup].
  enough (sup f <= f z + c) by lra. apply sup_le; [now constructor |].
  intros z'. specialize (spread z' z). lra.
Qed.
End AnyLaw.

(** ** From a moment generating function to a tail *)

Lemma subgaussian_tail {Z} (D : law Z) f v epsilon :
  bounded f -> 0 < v -> 0 <= epsilon ->
  (forall t, 0 <= t -> D (fun z => exp (t * f z)) <= exp (t ^ 2 * v / 8)) ->
  Pr D (fun z => f z >= epsilon) <= exp (- 2 * epsilon ^ 2 / v).
Proof.
  intros bounded_f v_positive epsilon_nonneg mgf. set (t := 4 * epsilon / v).
  assert (t_nonneg : 0 <= t) by (apply div_nonneg; lra).
  rewrite (Pr_ge_le_exp D f t epsilon) by easy.
  replace (- 2 * epsilon ^ 2 / v) with (- (t * epsilon) + t ^ 2 * v / 8)
    by (unfold t; field; lra).
  rewrite exp_plus. apply Rmult_le_compat_l; auto using exp_nonneg.
Qed.

Lemma Pr_abs_le {Z} (D : law Z) f epsilon p :
  Pr D (fun z => f z >= epsilon) <= p ->
  Pr D (fun z => - f z >= epsilon) <= p ->
  Pr D (fun z => Rabs (f z) >= epsilon) <= 2 * p.
Proof.
  intros upper lower.
  transitivity (Pr D (fun z => f z >= epsilon \/ - f z >= epsilon)).
  - apply Pr_mono. intros z. split_Rabs; lra.
  - rewrite Pr_or_le. lra.
Qed.

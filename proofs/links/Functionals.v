(** * What follows from being linear and positive

    Sums, means and integrals share these facts. Jensen's inequality comes from
    a tangent, and Cauchy-Schwarz from a square that is never negative. *)

From Symbounds Require Export SetSums.

Section Linear.
Context {A C L} (linear : positive_linear A C L).

(** [f] is admitted, and has the value [v]. *)
Definition valued (f : R -> R) v := C f /\ L f = v.

Lemma valued_as f g u v :
  valued f u -> (forall x, A x -> f x = g x) -> u = v -> valued g v.
Proof.
  intros [admitted <-] same <-. destruct (sees_only _ _ _ linear f g same).
  split; auto.
Qed.

Lemma valued_linear c f g u v :
  valued f u -> valued g v -> valued (fun x => c * f x + g x) (c * u + v).
Proof. intros [? <-] [? <-]. now apply (is_linear _ _ _ linear). Qed.

Lemma valued_zero : valued (fun _ => 0) 0.
Proof.
  pose proof (conj (admits_zero _ _ _ linear) (eq_refl (L (fun _ => 0))))
    as own.
  apply (valued_as _ _ _ _ (valued_linear (-1) _ _ _ _ own own)); intros; ring.
Qed.

Lemma valued_own f : C f -> valued f (L f).
Proof. now split. Qed.

Lemma valued_multiple c f u : valued f u -> valued (fun x => c * f x) (c * u).
Proof.
  intros own.
  apply (valued_as _ _ _ _ (valued_linear c _ _ _ _ own valued_zero));
    intros; ring.
Qed.

Lemma valued_sum f g u v :
  valued f u -> valued g v -> valued (fun x => f x + g x) (u + v).
Proof.
  intros one other.
  apply (valued_as _ _ _ _ (valued_linear 1 _ _ _ _ one other)); intros; ring.
Qed.

Lemma valued_le f g u v :
  valued f u -> valued g v -> (forall x, A x -> f x <= g x) -> u <= v.
Proof.
  intros one other below.
  destruct (valued_linear (-1) _ _ _ _ one other) as [admitted value].
  enough (0 <= -1 * u + v) by lra. rewrite <- value.
  apply (is_positive _ _ _ linear); [easy |]. intros x ?%below. lra.
Qed.

Lemma valued_list (F : R -> R -> R) l : (forall i, In i l -> C (F i)) ->
  valued (fun x => list_total (fun i => F i x) l)
         (list_total (fun i => L (F i)) l).
Proof.
  induction l; intros each; cbn; [apply valued_zero |].
  apply valued_sum; auto using valued_own with datatypes.
Qed.

Lemma discriminant a b c :
  (forall t, 0 <= t ^ 2 * a + (2 * t * b + c)) -> 0 <= a -> b ^ 2 <= a * c.
Proof.
  intros parabola [positive | <-].
  - specialize (parabola (- b / a)).
    replace (_ + _) with (c - b ^ 2 / a) in parabola by (field; lra).
    rewrite (Rmult_comm a). apply div_le_iff; lra.
  - destruct (Req_dec b 0) as [-> | oblique]; [lra |].
    specialize (parabola (- (c + 1) / (2 * b))).
    replace (_ + _) with (-1) in parabola by now field. lra.
Qed.

Lemma squared_product_le f g :
  C (fun x => f x * f x) -> C (fun x => g x * g x) -> C (fun x => f x * g x) ->
  L (fun x => f x * g x) ^ 2 <= L (fun x => f x * f x) * L (fun x => g x * g x).
Proof.
  intros ff%valued_own gg%valued_own fg%valued_own. apply discriminant.
  - intros t. apply (valued_le _ _ _ _ valued_zero
      (valued_linear _ _ _ _ _ ff (valued_linear _ _ _ _ _ fg gg))).
    intros x _. pose proof (pow2_ge_0 (t * f x + g x)). lra.
  - apply (valued_le _ _ _ _ valued_zero ff). intros. nra.
Qed.
End Linear.

Lemma sums_linear A : positive_linear A (summable A) (sum_over A).
Proof.
  split.
  - exists 0. apply sums_to_zero.
  - intros f g same. unfold sum_over, summable.
    rewrite (same_terms A A f g); [easy |]. intros x. by_indicators.
    now rewrite same.
  - intros c f g one%sums_to_sum other%sums_to_sum.
    apply sum_over_value, (sums_to_linear _ _ _ _ _ _ _ _ _ one other).
    intros. ring.
  - intros f sums%sums_to_sum nonneg.
    apply (sums_to_le _ _ _ _ _ _ (sums_to_zero A) sums).
    intros x. specialize (nonneg x). by_indicators. intuition lra.
Qed.

Lemma finite_sums A f : finite_set A -> summable A f.
Proof. intros [l listed]. eexists. apply sums_to_list, listed. Qed.

Section Means.
Context {A C E} (mean : of_mass A C E 1).
Let linear := proj1 mean.

Lemma valued_constant c : @valued C E (fun _ => c) c.
Proof.
  apply (valued_as linear _ _ _ _ (valued_multiple linear c _ _ (proj2 mean)));
    intros; ring.
Qed.

Lemma valued_line p q f : C f ->
  @valued C E (fun x => q * f x + p) (q * E f + p).
Proof. intros. now apply (valued_linear linear), valued_constant. Qed.

Lemma above_tangent p q f g : C f -> C g ->
  (forall x, A x -> p + q * (f x - E f) <= g x) -> p <= E g.
Proof.
  intros admitted own%(@valued_own C E) above.
  enough (q * E f + (p - q * E f) <= E g) by lra.
  apply (valued_le linear _ _ _ _ (valued_line _ _ f admitted) own).
  intros x ?%above. lra.
Qed.

Lemma below_tangent p q f g : C f -> C g ->
  (forall x, A x -> g x <= p + q * (f x - E f)) -> E g <= p.
Proof.
  intros admitted own%(@valued_own C E) below.
  enough (E g <= q * E f + (p - q * E f)) by lra.
  apply (valued_le linear _ _ _ _ own (valued_line _ _ f admitted)).
  intros x ?%below. lra.
Qed.

Lemma mean_within f a b :
  C f -> (forall x, A x -> a <= f x <= b) -> a <= E f <= b.
Proof.
  intros admitted range.
  split; [apply (above_tangent a 0 f) | apply (below_tangent b 0 f)]; try easy;
    intros x ?%range; lra.
Qed.

(** Hoeffding's lemma: the exponential lies under its chord. *)
Lemma mean_of_exp_le f a u : C f -> C (fun x => exp (f x)) ->
  (forall x, A x -> a <= f x <= a + u) ->
  E (fun x => exp (f x)) <= exp (E f + u ^ 2 / 8).
Proof.
  intros admitted admitted_exp range.
  pose proof (mean_within f _ _ admitted range) as middle.
  destruct (Req_dec u 0) as [-> | wide].
  { apply (below_tangent _ 0 f); try easy. intros x ?%range.
    rewrite Rmult_0_l, Rplus_0_r. apply exp_le. lra. }
  assert (share : forall y, a <= y <= a + u -> 0 <= (y - a) / u <= 1).
  { split; [apply le_div_iff | apply div_le_iff]; lra. }
  set (p := (E f - a) / u). pose proof (exp_pos a).
  transitivity (exp a * (1 - p + p * exp u)).
  - apply (below_tangent _ (exp a * (exp u - 1) / u) f); try easy.
    intros x ?. replace (f x) with (a + (f x - a) / u * u) at 1 by now field.
    rewrite exp_plus. eapply Rle_trans.
    + apply Rmult_le_compat_l, exp_below_chord; [lra | auto].
    + apply Req_le. unfold p. now field.
  - replace (E f + u ^ 2 / 8) with (a + (p * u + u ^ 2 / 8))
      by (unfold p; now field).
    rewrite exp_plus. apply Rmult_le_compat_l; [lra |].
    apply two_values_mgf_le; [now apply share | lra].
Qed.
End Means.

(** The tangents of a power, from those of the exponential. *)
Lemma power_below_tangent x p : 0 < x -> 0 <= p <= 1 ->
  Rpower x p <= 1 + p * (x - 1).
Proof.
  intros positive share. unfold Rpower.
  rewrite (exp_below_chord p (ln x) share), exp_ln; lra.
Qed.

Lemma power_above_tangent x p : 0 < x -> 1 <= p ->
  1 + p * (x - 1) <= Rpower x p.
Proof.
  intros positive large.
  assert (share : 0 <= 1 / p <= 1)
    by (split; [apply le_div_iff | apply div_le_iff]; lra).
  pose proof (power_below_tangent (Rpower x p) _ (exp_pos _) share) as tangent.
  rewrite Rpower_mult in tangent.
  replace (p * (1 / p)) with 1 in tangent by (field; lra).
  rewrite Rpower_1 in tangent by easy.
  assert (x - 1 <= (Rpower x p - 1) / p) as ?%le_div_iff; lra.
Qed.

Lemma power_rescaled x c p : 0 < x -> 0 < c ->
  Rpower x p = Rpower c p * Rpower (x / c) p.
Proof.
  intros. rewrite Rpower_mult_distr; [f_equal; field | | apply lt_div_iff]; lra.
Qed.

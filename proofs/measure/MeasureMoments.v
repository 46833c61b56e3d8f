(** * Expectations, for any probability measure

    Each proof picks a law that represents the measure, and applies the theorem
    of the same name. The integrands are bounded and measurable. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureTransfer HoeffdingMoment.
From Symbounds Require Export FiniteClassExpected KLMoment MomentGenerating.
From Symbounds Require Export Variance.
Set Bullet Behavior "Strict Subproofs".

Section Moments.
Context {d} {Z : measurableType d} (mu : probability Z) (m : nat).

Theorem measure_hoeffding_moment X a b t :
  measurable_real X -> in_range X a b -> 1 <= INR m ->
  integral (power mu m) (fun s => exp (t * (integral mu X - mean X s)))
  <= exp (t ^ 2 * (b - a) ^ 2 / (8 * INR m)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) by regular.
  rewrite <- (iid_represents m law_D) by (try apply measurable_exp; regular).
  now apply gap_mgf_le.
Qed.

Theorem measure_bennett_lemma X b v t :
  measurable_real X -> bounded X -> (forall z, X z - integral mu X <= b) ->
  integral mu (fun z => (X z - integral mu X) ^ 2) <= v ->
  0 <= v -> 0 < b -> 0 <= t ->
  integral mu (fun z => exp (t * (X z - integral mu X)))
  <= exp (v * (exp (t * b) - 1 - t * b) / b ^ 2).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) in * by regular.
  rewrite <- law_D in * by (try apply measurable_exp; regular).
  now apply bennett_lemma.
Qed.

Theorem measure_bernstein_lemma X b v t :
  measurable_real X -> bounded X -> (forall z, X z - integral mu X <= b) ->
  integral mu (fun z => (X z - integral mu X) ^ 2) <= v ->
  0 <= v -> 0 < b -> 0 <= t -> b * t < 3 ->
  integral mu (fun z => exp (t * (X z - integral mu X)))
  <= exp (t ^ 2 * v / (2 * (1 - b * t / 3))).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) in * by regular.
  rewrite <- law_D in * by (try apply measurable_exp; regular).
  now apply bernstein_lemma.
Qed.

Theorem measure_chernoff_moment X t :
  measurable_real X -> in_range X 0 1 -> 1 <= INR m ->
  integral (power mu m) (fun s => exp (t * total X s))
  <= exp (INR m * integral mu X * (exp t - 1)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) by regular.
  rewrite <- (iid_represents m law_D) by (try apply measurable_exp; regular).
  apply chernoff_moment; try easy; now apply (expect_between _ D X 0 1).
Qed.

Theorem measure_finite_class_expected {I} (F : I -> Z -> R) N :
  separable_class F -> measurable_class F ->
  class_in_range F 0 1 -> size_at_most F N -> 1 <= INR m -> 1 <= N ->
  integral (power mu m)
           (fun s => sup (fun i => integral mu (F i) - mean (F i) s))
  <= sqrt (ln N / (2 * INR m)).
Proof.
  intros separable members **. destruct (measure_has_law mu) as [D law_D].
  pose proof (separable_inhabited F separable).
  assert (bounded_class F) by boundedness.
  pose proof (measurable_largest_gap mu F (fun x => x) m) as gap.
  cbv beta in gap.
  replace (fun s => sup _)
    with (fun s : sample Z m => sup (fun i => D (F i) - mean (F i) s)) in *.
  - rewrite <- (iid_represents m law_D) by (boundedness || auto).
    now apply finite_class_expected.
  - extensionality s. apply sup_ext. intros i.
    now rewrite law_D by (apply members || boundedness).
Qed.

(** Coq's logarithm is 0 at a number that is not positive. *)
Lemma measurable_ln {d'} {X : measurableType d'} (f : X -> R) :
  measurable_real f -> measurable_real (fun x => ln (f x)).
Proof.
  intros. apply measurable_levels. intros c.
  apply (event_ext _ (fun x => (0 < f x -> exp c < f x) /\ (f x <= 0 -> c < 0)));
    [| measurability].
  intros x. destruct (Rlt_le_dec 0 (f x)) as [positive | other].
  - pose proof (exp_increasing c (ln (f x))) as up.
    pose proof (exp_lt_inv c (ln (f x))) as down.
    rewrite exp_ln in up, down by easy. lra.
  - replace (ln (f x)) with 0; [lra |].
    unfold ln. destruct (Rlt_dec 0 (f x)); [exfalso; lra | easy].
Qed.

Theorem measure_kl_moment X :
  measurable_real X -> in_range X 0 1 -> 1 <= INR m ->
  integral (power mu m) (fun s =>
    exp (INR m * (indicator (0 < integral mu X < 1)
                  * bernoulli_kl (mean X s) (integral mu X))))
  <= 2 * sqrt (INR m).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (law_D X) by regular. rewrite <- (iid_represents m law_D).
  - now apply kl_moment.
  - apply measurable_exp. do 2 (apply measurable_mul; [apply measurable_const |]).
    apply measurable_add; apply measurable_mul; try apply measurable_ln;
      measurability.
  - now apply kl_integrand_bounded.
Qed.
End Moments.

Theorem measure_bounded_differences_variance {d} {Z : measurableType d}
    (mus : nat -> probability Z) m (f : sample Z m -> R) c :
  measurable_real f -> bounded_differences f c ->
  integral (product mus m) (fun s => (f s - integral (product mus m) f) ^ 2)
  <= sum_squares c m / 4.
Proof.
  intros ? differences. destruct (measures_have_laws mus) as [laws each].
  pose proof (independent_represents mus laws m each) as law_s.
  pose proof (bounded_differences_bounded c f differences).
  rewrite <- (law_s f), <- law_s by regular.
  now apply bounded_differences_variance_le.
Qed.

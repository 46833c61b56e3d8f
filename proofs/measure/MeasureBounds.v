(** * Concentration, Rademacher and VC bounds for any probability measure

    These statements mention no law and no exchange hypothesis. Risks are
    Lebesgue integrals, the sample is drawn from the product measure, and the
    bound holds on a measurable event. A class is separable, which includes
    every countable class and the hyperplanes of R^n.

    Each proof picks a law that represents the measure, and applies the theorem
    of the same name. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureEvents MeasureExchange VC.
Set Bullet Behavior "Strict Subproofs".

(** ** A different measure for each point *)

Section Concentration.
Context {d} {Z : measurableType d} (mus : nat -> probability Z) (m : nat).

Theorem measure_mcdiarmid (f : sample Z m -> R) c epsilon :
  measurable_real f -> bounded_differences f c ->
  0 <= epsilon -> 0 < sum_squares c m ->
  prob (product mus m) (fun s => epsilon <= f s - integral (product mus m) f)
  <= exp (- 2 * epsilon ^ 2 / sum_squares c m).
Proof.
  intros. destruct (measures_have_laws mus) as [laws each].
  rewrite <- (Pr_is_product_measure mus laws) by regular.
  rewrite <- (independent_represents mus laws m each)
    by (assumption || now apply (bounded_differences_bounded c)).
  rewrite <- (mcdiarmid laws m f c) by easy. apply Pr_mono.
  intros s. apply Rle_ge.
Qed.

Theorem measure_hoeffding_sum (X : nat -> Z -> R) c epsilon :
  measurable_class X -> widths X c m -> 0 <= epsilon -> 0 < sum_squares c m ->
  prob (product mus m) (fun s =>
    epsilon <= indexed_total X s - integral (product mus m) (indexed_total X))
  <= exp (- 2 * epsilon ^ 2 / sum_squares c m).
Proof.
  intros ? ?. apply measure_mcdiarmid; [| now apply indexed_total_differences].
  apply (measurable_sample_ind (X := samples Z m)
           (fun k s => measurable_real (fun x => indexed_total X (s x))));
    intros; cbn [indexed_total]; measurability.
Qed.
End Concentration.

(** ** Classes *)

Section Bounds.
Context {d} {Z : measurableType d} (mu : probability Z).

Lemma risk_is_probability D y h :
  represents mu D -> measurable_real y -> measurable_real h ->
  risk D y h = error_probability mu y h.
Proof. intros law_D ? ?. apply (Pr_is_measure mu D law_D). measurability. Qed.

Section Losses.
Context {I : Type} (F : I -> Z -> R) (m : nat).
Hypotheses (separable : separable_class F) (members : measurable_class F).

Let nonempty := separable_inhabited F separable.

Lemma rad_is_integral D : represents mu D -> bounded_class F ->
  rad D F m = integral (power mu m) (fun s => emp_rad F s).
Proof.
  intros law_D ?. apply (iid_represents m law_D); [| boundedness].
  now apply measurable_emp_rad, bounded_class_pointwise.
Qed.

Lemma probably_generalizes D delta (t : sample Z m -> R) :
  represents mu D -> bounded_class F -> measurable_real t ->
  with_confidence (iid D m) delta
    (fun s => forall i, D (F i) <= mean (F i) s + t s) ->
  probably (power mu m) delta
    (fun s => forall i, integral mu (F i) <= mean (F i) s + t s).
Proof.
  intros law_D ? ? likely.
  apply (probably_of_confidence _ _ (iid_represents m law_D)).
  - now apply event_generalization.
  - apply (with_confidence_mono _ _ _ _ likely). intros s holds i.
    now rewrite <- law_D by (apply members || boundedness).
Qed.

Theorem measure_rademacher a b delta :
  class_in_range F a b -> 1 <= INR m -> 0 < delta -> delta < 1 -> a < b ->
  probably (power mu m) delta (fun s => forall i,
    integral mu (F i)
    <= mean (F i) s + (2 * integral (power mu m) (fun s => emp_rad F s)
                       + (b - a) * sqrt (ln (1 / delta) / (2 * INR m)))).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (rad_is_integral D) by routine.
  apply (probably_generalizes D); try regular. eapply with_confidence_mono.
  - apply (rademacher D F m a b); try routine.
    apply (separable_swappable mu); routine.
  - intros s holds i. specialize (holds i). lra.
Qed.

Theorem measure_rademacher_empirical a b delta :
  class_in_range F a b -> 1 <= INR m -> 0 < delta -> delta < 1 -> a < b ->
  probably (power mu m) delta (fun s => forall i,
    integral mu (F i)
    <= mean (F i) s
       + (2 * emp_rad F s + 3 * (b - a) * sqrt (ln (2 / delta) / (2 * INR m)))).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  pose proof (measurable_emp_rad F m separable members ltac:(boundedness)).
  apply (probably_generalizes D); try regular. eapply with_confidence_mono.
  - apply (rademacher_empirical D F m a b); try routine.
    apply (separable_swappable mu); routine.
  - intros s holds i. specialize (holds i). lra.
Qed.
End Losses.

Section Classifiers.
Context {I : Type} (y : Z -> R) (F : I -> Z -> R) (m : nat).
Hypotheses (separable : separable_class F) (members : measurable_class F).
Hypotheses (measurable_y : measurable_real y) (labels : sign_valued y).
Hypothesis signs : binary_class F.

Let nonempty := separable_inhabited F separable.
Let exchange D law_D :=
  separable_margin_swappable mu D law_D y F m separable members measurable_y
    labels.

Lemma probably_classifies D delta (t : sample Z m -> R) :
  represents mu D -> measurable_real t ->
  with_confidence (iid D m) delta
    (fun s => forall i, risk D y (F i) <= emp_risk y (F i) s + t s) ->
  probably (power mu m) delta (fun s => forall i,
    error_probability mu y (F i) <= emp_risk y (F i) s + t s).
Proof.
  intros law_D ? likely. eapply probably_mono.
  - apply (probably_generalizes (fun i => error y (F i))) with (3 := law_D)
      (6 := likely); try regular.
    now apply separable_errors.
  - intros s holds i. specialize (holds i).
    rewrite <- law_D in holds by regular.
    now rewrite <- (risk_is_probability D).
Qed.

Theorem measure_binary delta :
  1 <= INR m -> 0 < delta -> delta < 1 ->
  probably (power mu m) delta (fun s => forall i,
    error_probability mu y (F i)
    <= emp_risk y (F i) s + (integral (power mu m) (fun s => emp_rad F s)
                             + sqrt (ln (1 / delta) / (2 * INR m)))).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (rad_is_integral F m separable members D) by routine.
  apply (probably_classifies D); try regular. eapply with_confidence_mono.
  - apply (binary D y F); auto.
  - intros s holds i. specialize (holds i). lra.
Qed.

Theorem measure_binary_empirical delta :
  1 <= INR m -> 0 < delta -> delta < 1 ->
  probably (power mu m) delta (fun s => forall i,
    error_probability mu y (F i)
    <= emp_risk y (F i) s
       + (emp_rad F s + 3 * sqrt (ln (2 / delta) / (2 * INR m)))).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  pose proof (measurable_emp_rad F m separable members ltac:(boundedness)).
  apply (probably_classifies D); try regular. eapply with_confidence_mono.
  - apply (binary_empirical D y F); auto.
  - intros s holds i. specialize (holds i). lra.
Qed.

Theorem measure_vc n delta :
  vc_at_most F (INR n) ->
  1 <= INR n -> INR n <= INR m -> 0 < delta -> delta < 1 ->
  probably (power mu m) delta (fun s => forall i,
    error_probability mu y (F i)
    <= emp_risk y (F i) s
       + (sqrt (2 * INR n * ln (exp 1 * INR m / INR n) / INR m)
          + sqrt (ln (1 / delta) / (2 * INR m)))).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  apply (probably_classifies D); try regular. eapply with_confidence_mono.
  - apply (vc D y F m n); auto.
  - intros s holds i. specialize (holds i). lra.
Qed.
End Classifiers.

(** All the hyperplanes of R^n, whether or not the features fill the space. *)
Theorem measure_vc_hyperplanes n (x : Z -> nat -> R) y m delta :
  (forall k, (k < n)%nat -> measurable_real (fun z => x z k)) ->
  measurable_real y -> sign_valued y ->
  INR (S n) <= INR m -> 0 < delta -> delta < 1 ->
  probably (power mu m) delta (fun s => forall w b,
    let h z := sign_of (dot n w (x z) + b) in
    error_probability mu y h
    <= emp_risk y h s
       + (sqrt (2 * INR (S n) * ln (exp 1 * INR m / INR (S n)) / INR m)
          + sqrt (ln (1 / delta) / (2 * INR m)))).
Proof.
  intros features%euclidean_features. intros.
  set (F plane z := sign_of (dot n (fst plane) (x z) + snd plane)).
  eapply probably_mono; [apply (measure_vc y F m) with (n := S n); try easy |].
  - apply (halfspaces_separable (euclidean_separable n)).
  - intros [w b]. apply measurable_sign_of, measurable_add, measurable_const.
    apply features.
  - intros plane z. apply sign_of_values.
  - rewrite S_INR. apply (vc_at_most_some_hyperplanes F n x).
    intros [w b]. now exists w, b.
  - apply (le_INR 1). lia.
  - intros s holds w b. apply (holds (w, b)).
Qed.
End Bounds.

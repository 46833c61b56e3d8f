(** * More bounds on a class of losses, for any probability measure

    Each proof picks a law that represents the measure, and applies the theorem
    of the same name. A class is separable where the bound passes to pointwise
    limits. Being a minimiser, or having no loss, does not, so there the class
    is countable. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureTransfer ExpectedRisks Covers Stability.
Set Bullet Behavior "Strict Subproofs".

Section Losses.
Context {d} {Z : measurableType d} (mu : probability Z) (m : nat).

Section Separable.
Context {I : Type} (F : I -> Z -> R).
Hypotheses (separable : separable_class F) (members : measurable_class F).

Let nonempty := separable_inhabited F separable.

Theorem measure_symmetrization : bounded_class F -> 1 <= INR m ->
  integral (power mu m)
           (fun s => sup (fun i => integral mu (F i) - mean (F i) s))
  <= 2 * integral (power mu m) (fun s => emp_rad F s).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  pose proof (measurable_largest_gap mu F (fun x => x) m) as gap.
  cbv beta in gap.
  replace (fun s => sup _)
    with (fun s : sample Z m => sup (fun i => D (F i) - mean (F i) s)) in *.
  - rewrite <- (rad_is_integral mu F m separable members D) by easy.
    rewrite <- (iid_represents m law_D) by (boundedness || auto).
    apply symmetrization; try easy. now apply (separable_swappable mu).
  - extensionality s. apply sup_ext. intros i.
    now rewrite law_D by (apply members || boundedness).
Qed.

Theorem measure_expected_rademacher a b delta :
  class_in_range F a b -> 1 <= INR m -> 0 < delta -> delta < 1 -> a < b ->
  probably (power mu m) delta (fun s =>
    integral (power mu m) (fun s => emp_rad F s)
    <= emp_rad F s + (b - a) * sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (rad_is_integral mu F m separable members D) by routine.
  pose proof (measurable_emp_rad F m separable members ltac:(boundedness)).
  apply (probably_of_confidence _ _ (iid_represents m law_D));
    [measurability | now apply expected_rademacher].
Qed.

Theorem measure_finite_class N delta :
  class_in_range F 0 1 -> size_at_most F N ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 1 <= N ->
  probably (power mu m) delta (fun s => forall i,
    integral mu (F i)
    <= mean (F i) s + sqrt ((ln N + ln (1 / delta)) / (2 * INR m))).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  apply (probably_generalizes mu F m separable members D); try regular.
  now apply finite_class.
Qed.

Theorem measure_covering_bound N u delta :
  class_in_range F 0 1 -> uniformly_covered F u N ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 1 <= N -> 0 <= u ->
  probably (power mu m) delta (fun s => forall i,
    integral mu (F i)
    <= mean (F i) s + (2 * u + sqrt ((ln N + ln (1 / delta)) / (2 * INR m)))).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  apply (probably_generalizes mu F m separable members D); try regular.
  eapply with_confidence_mono; [now apply (covering_bound D F m N u) |].
  intros s holds i. specialize (holds i). lra.
Qed.
End Separable.

Section Countable.
Context (F : nat -> Z -> R).
Hypothesis members : measurable_class F.

Let nonempty := inhabits O.

Let excess_is D i : represents mu D -> bounded_class F ->
  D (F i) - inf (fun j => D (F j))
  = integral mu (F i) - inf (fun j => integral mu (F j)).
Proof.
  intros law_D ?.
  f_equal; [| f_equal; extensionality j]; apply law_D; (easy || boundedness).
Qed.

Theorem measure_finite_class_consistent N delta :
  class_in_range F 0 1 -> size_at_most F N ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 1 <= N ->
  probably (power mu m) delta (fun s => forall i, mean (F i) s = 0 ->
    integral mu (F i) <= (ln N + ln (1 / delta)) / INR m).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  eapply (probably_of_law (iid_represents m law_D)).
  - now apply (finite_class_consistent D F m N).
  - apply event_forall. intros i.
    apply event_implies; [apply event_eq |]; measurability.
  - intros s holds i. rewrite <- law_D by (easy || boundedness). apply holds.
Qed.

Theorem measure_finite_class_consistent_tail N epsilon :
  class_in_range F 0 1 -> size_at_most F N ->
  1 <= INR m -> 0 <= epsilon -> epsilon < 1 -> 1 <= N ->
  prob (power mu m) (fun s => exists i,
    mean (F i) s = 0 /\ epsilon <= integral mu (F i))
  <= N * Rpower (1 - epsilon) (INR m).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  eapply (prob_of_law (iid_represents m law_D)).
  - now apply (finite_class_consistent_tail D F m N epsilon).
  - apply event_exists. intros i.
    apply event_and; [apply event_eq |]; measurability.
  - intros s [i ?]. exists i. rewrite law_D by (easy || boundedness). lra.
Qed.

Theorem measure_occam p delta :
  class_in_range F 0 1 -> weights p -> 1 <= INR m -> 0 < delta -> delta < 1 ->
  probably (power mu m) delta (fun s => forall i,
    integral mu (F i)
    <= mean (F i) s + sqrt ((ln (1 / p i) + ln (1 / delta)) / (2 * INR m))).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  eapply (probably_of_law (iid_represents m law_D));
    [now apply (occam D F p) | measurability |].
  intros s holds i. rewrite <- law_D by (easy || boundedness). apply holds.
Qed.

Theorem measure_erm_finite_class N delta :
  class_in_range F 0 1 -> size_at_most F N ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 1 <= N ->
  probably (power mu m) delta (fun s => forall i, minimises_mean F i s ->
    integral mu (F i) - inf (fun j => integral mu (F j))
    <= sqrt (2 * ln (N / delta) / INR m)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  eapply (probably_of_law (iid_represents m law_D));
    [now apply (erm_finite_class D F m N) | unfold minimises_mean; regular |].
  intros s holds i. rewrite <- (excess_is D) by routine. apply holds.
Qed.

Theorem measure_erm_rademacher a b delta :
  class_in_range F a b -> 1 <= INR m -> 0 < delta -> delta < 1 -> a < b ->
  probably (power mu m) delta (fun s => forall i, minimises_mean F i s ->
    integral mu (F i) - inf (fun j => integral mu (F j))
    <= 2 * integral (power mu m) (fun s => emp_rad F s)
       + (b - a) * sqrt (2 * ln (1 / delta) / INR m)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  pose proof (countable_separable F (fun k => k) ltac:(eauto)) as separable.
  rewrite <- (rad_is_integral mu F m separable members D) by routine.
  eapply (probably_of_law (iid_represents m law_D)).
  - apply (erm_rademacher D F m a b); try easy.
    apply (countable_swappable mu); routine.
  - unfold minimises_mean. measurability.
  - intros s holds i. rewrite <- (excess_is D) by routine. apply holds.
Qed.

Let worst_is D (chosen : nat -> sample Z m -> Prop) cost cost' :
  represents mu D -> (forall i, measurable_event (chosen i)) -> bounded cost ->
  (forall i, cost i = cost' i) ->
  integral (power mu m) (fun s => worst_chosen (fun i => chosen i s) cost')
  = iid D m (fun s => worst_chosen (fun i => chosen i s) cost).
Proof.
  intros law_D events ? <-%functional_extensionality.
  symmetry. apply (iid_represents m law_D); [| boundedness].
  apply measurable_sup; [intros s; apply bounded_above; boundedness |].
  intros i. apply measurable_mul; [apply measurable_indicator, events | regular].
Qed.

Let expected_excess_is D : represents mu D -> bounded_class F ->
  integral (power mu m) (fun s => worst_chosen (fun i => minimises_mean F i s)
    (fun i => integral mu (F i) - inf (fun j => integral mu (F j))))
  = expected_excess_risk D F m.
Proof.
  intros. apply (worst_is D (fun i s => minimises_mean F i s)); auto.
  - intros i. unfold minimises_mean. measurability.
  - boundedness.
Qed.

Theorem measure_erm_finite_class_expected a b N :
  class_in_range F a b -> size_at_most F N -> 1 <= INR m -> 1 <= N -> a < b ->
  integral (power mu m) (fun s => worst_chosen (fun i => minimises_mean F i s)
    (fun i => integral mu (F i) - inf (fun j => integral mu (F j))))
  <= (b - a) * sqrt (ln N / (2 * INR m)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite (expected_excess_is D) by routine. now apply erm_finite_class_expected.
Qed.

Theorem measure_erm_rademacher_expected a b :
  class_in_range F a b -> 1 <= INR m -> a < b ->
  integral (power mu m) (fun s => worst_chosen (fun i => minimises_mean F i s)
    (fun i => integral mu (F i) - inf (fun j => integral mu (F j))))
  <= 2 * integral (power mu m) (fun s => emp_rad F s).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  pose proof (countable_separable F (fun k => k) ltac:(eauto)) as separable.
  rewrite <- (rad_is_integral mu F m separable members D) by routine.
  rewrite (expected_excess_is D) by routine.
  apply (erm_rademacher_expected D F m a b); try easy.
  apply (countable_swappable mu); routine.
Qed.

Theorem measure_finite_class_consistent_expected N :
  class_in_range F 0 1 -> size_at_most F N -> 1 <= INR m -> 1 <= N ->
  integral (power mu m) (fun s =>
    worst_chosen (fun i => mean (F i) s = 0) (fun i => integral mu (F i)))
  <= (1 + ln N) / INR m.
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite (worst_is D (fun i s => mean (F i) s = 0) (fun i => D (F i)));
    try routine.
  - now apply finite_class_consistent_expected.
  - intros i. apply event_eq; measurability.
  - intros i. apply law_D; [easy | boundedness].
Qed.
End Countable.

Theorem measure_srm {I : nat -> Type} (F : forall k, I k -> Z -> R) p delta :
  (forall k, separable_class (F k)) -> (forall k, measurable_class (F k)) ->
  classes_in_range F 0 1 -> weights p -> 1 <= INR m -> 0 < delta -> delta < 1 ->
  probably (power mu m) delta (fun s => forall k i,
    integral mu (F k i)
    <= mean (F k i) s
       + (2 * integral (power mu m) (fun s => emp_rad (F k) s)
          + sqrt ((ln (1 / p k) + ln (1 / delta)) / (2 * INR m)))).
Proof.
  intros separable members range **. destruct (measure_has_law mu) as [D law_D].
  pose proof (fun k => class_in_range_bounded _ _ _ (range k)) as finite.
  apply (probably_of_confidence _ _ (iid_represents m law_D)).
  { apply event_forall. intros k.
    apply event_generalization; auto using measurable_const. }
  eapply with_confidence_mono.
  - apply (weighted_classes D F p); try easy.
    intros k. now apply (separable_swappable mu).
  - intros s holds k i. specialize (holds k i). specialize (finite k).
    rewrite <- (rad_is_integral mu (F k) m (separable k) (members k) D) by easy.
    rewrite <- law_D; [lra | apply members | boundedness].
Qed.

Theorem measure_stability {I} (F : I -> Z -> R) (A : sample Z m -> I)
    M beta delta :
  jointly_measurable (fun s z => F (A s) z) ->
  class_in_range F 0 M -> stable F A beta ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 <= beta -> 0 < M ->
  probably (power mu m) delta (fun s =>
    integral mu (F (A s))
    <= mean (F (A s)) s + beta
       + (2 * INR m * beta + M) * sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  intros joint **. destruct (measure_has_law mu) as [D law_D].
  set (G s z := F (A s) z) in joint.
  assert (bounded_G : bounded_class G) by (unfold G; boundedness).
  eapply (probably_of_law (iid_represents m law_D)).
  - apply (stability D F m A M beta); try easy.
    apply (measurable_resamplable mu); routine.
  - pose proof (measurable_expect mu D G law_D joint bounded_G).
    pose proof (measurable_total G (fun s => s) joint measurable_id).
    unfold mean. measurability.
  - intros s. cbv beta. rewrite law_D; [easy | | boundedness].
    change (measurable_real (fun z => G s z)). measurability.
Qed.
End Losses.

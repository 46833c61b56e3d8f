(** * The other measurability hypotheses, for any probability measure

    [regular_variable] holds for a measurable variable, by continuity along
    increasing events. [prior_swappable] and [prior_continuous] hold when the
    prior is a measure too and the loss is jointly measurable, by Fubini's
    theorem and the same continuity. The one new step is that a Lipschitz
    function of two measurable functions is measurable: it is the supremum of
    countably many cones that touch it from below. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureSamples MeasureSeparable Regularity.
Set Bullet Behavior "Strict Subproofs".

Theorem measurable_regular {d} {Z : measurableType d} (mu : probability Z) D X :
  represents mu D -> measurable_real X -> in_range X 0 1 ->
  regular_variable D X.
Proof.
  intros law_D ? range. apply continuous_regular; [easy |]. intros delta.
  apply (Pr_increasing_le mu D law_D); [intros; measurability |].
  intros n z. rewrite S_INR. specialize (range z). lra.
Qed.

Lemma unit_interval_dense :
  exists u : nat -> R, in_range u 0 1 /\
    forall x eta, 0 <= x <= 1 -> 0 < eta -> exists k, Rabs (u k - x) <= eta.
Proof.
  exists (fun k => Rmin 1 (Rmax 0 (rational k))). unfold Rmin, Rmax. split.
  - intros k. destruct (Rle_dec 0 _), (Rle_dec 1 _); lra.
  - intros x eta ? (k & near)%(rational_dense x). exists k.
    rewrite Rabs_le_iff in *. destruct (Rle_dec 0 _), (Rle_dec 1 _); lra.
Qed.

Lemma measurable_lipschitz_on_square {d} {X : measurableType d} g
    (p q : X -> R) :
  lipschitz_on_square g -> in_range p 0 1 -> in_range q 0 1 ->
  measurable_real p -> measurable_real q ->
  measurable_real (fun x => g (p x) (q x)).
Proof.
  intros [L lipschitz] p_range q_range ? ?.
  destruct unit_interval_dense as (u & u_range & dense).
  set (gap x a b := Rabs (u a - p x) + Rabs (u b - q x)).
  apply measurable_levels. intros c.
  apply (event_ext _ (fun x => exists a b, c < g (u a) (u b) - L * gap x a b));
    [| unfold gap; measurability].
  intros x. split.
  - intros large. pose proof (Rabs_pos L). pose proof (Rle_abs L).
    set (eta := (g (p x) (q x) - c) / (4 * Rabs L + 1)).
    assert (positive : 0 < eta) by (apply lt_div_iff; lra).
    assert (eta * (4 * Rabs L + 1) = g (p x) (q x) - c)
      by (unfold eta; field; lra).
    destruct (dense (p x) eta (p_range x) positive) as [a near_p].
    destruct (dense (q x) eta (q_range x) positive) as [b near_q]. exists a, b.
    assert (0 <= gap x a b <= 2 * eta) by (unfold gap; split_Rabs; lra).
    enough (g (p x) (q x) - g (u a) (u b) <= L * gap x a b) by nra.
    unfold gap. rewrite !(Rabs_minus_sym (u _)). now apply lipschitz.
  - intros (a & b & large).
    enough (g (u a) (u b) - g (p x) (q x) <= L * gap x a b) by lra.
    now apply lipschitz.
Qed.

Section Priors.
Context {d d'} {Z : measurableType d} {I : measurableType d'}.
Context (mu : probability Z) (prior : probability I).
Context (D : law Z) (F : I -> Z -> R) (P : law I) (m : nat).
Hypotheses (law_D : represents mu D) (law_P : represents prior P).
Hypotheses (joint : jointly_measurable F) (range : class_in_range F 0 1).
Hypothesis size : 1 <= INR m.

Let statistic g (s : sample Z m) i : R := g (D (F i)) (mean (F i) s).

Let statistic_bounded g : lipschitz_on_square g -> bounded_class (statistic g).
Proof. intros. now apply bounded_class_of_pairs, bounded_statistic. Qed.

Let statistic_measurable g :
  lipschitz_on_square g -> jointly_measurable (statistic g).
Proof.
  intros. apply measurable_lipschitz_on_square; try regular; intros p.
  - apply expect_between, range.
  - now apply mean_between.
Qed.

Theorem measurable_prior_swappable : prior_swappable D F P m.
Proof.
  intros g lipschitz.
  apply (measures_commute (iid_represents m law_D) law_P (statistic g)); auto.
Qed.

Theorem measurable_prior_continuous : prior_continuous D F P m.
Proof.
  intros g c delta lipschitz increasing.
  apply (Pr_increasing_le _ _ (iid_represents m law_D)).
  - intros n. apply measurable_levels.
    apply (measurable_expect prior P (statistic (g n))); auto.
  - intros n s. specialize (increasing n s). lra.
Qed.
End Priors.

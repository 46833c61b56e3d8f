(** * Margin bounds and VC tails, for any probability measure

    The risk of a classifier does not pass to pointwise limits, but its ramp
    loss does. So at a fixed margin, the bounds for a separable class are
    [measure_rademacher] for the ramp losses. The bounds for all margins at
    once, for minimisers and for no training error take a countable class. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureTransfer MeasureMixtures.
From Symbounds Require Export MarginUniform Multiclass Erm.
Set Bullet Behavior "Strict Subproofs".

Section Classifiers.
Context {d} {Z : measurableType d} (mu : probability Z) (y : Z -> R) (m : nat).
Hypotheses (measurable_y : measurable_real y) (labels : sign_valued y).

Section Separable.
Context {I : Type} (F : I -> Z -> R).
Hypotheses (separable : separable_class F) (members : measurable_class F).

Let nonempty := separable_inhabited F separable.

Let error_le_ramp rho i : 0 < rho ->
  error_probability mu y (F i) <= integral mu (ramp_loss y rho (F i)).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (risk_is_probability mu D), <- law_D by regular.
  now apply risk_le_ramp.
Qed.

Theorem measure_margin rho delta :
  bounded_class F -> 1 <= INR m -> 0 < delta -> delta < 1 -> 0 < rho ->
  probably (power mu m) delta (fun s => forall i,
    error_probability mu y (F i)
    <= emp_margin_loss y rho (F i) s
       + 2 / rho * integral (power mu m) (fun s => emp_rad F s)
       + sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  intros ? ? ? ? positive. destruct (measure_has_law mu) as [D law_D].
  pose proof (separable_ramp_losses y F rho labels positive separable) as ramps.
  eapply probably_mono.
  - apply (measure_rademacher mu _ m ramps ltac:(measurability) 0 1);
      try routine. apply ramp_losses_in_range.
  - rewrite <- !(fun I F h h' => @rad_is_integral _ _ mu I F m h h' D)
      by regular.
    intros s holds i. generalize (holds i) (error_le_ramp rho i positive).
    assert (rad D (fun i => ramp_loss y rho (F i)) m <= / rho * rad D F m)
      by now apply ramp_losses_rad_le.
    unfold emp_margin_loss. lra.
Qed.

Theorem measure_margin_empirical rho delta :
  pointwise_bounded F -> 1 <= INR m -> 0 < delta -> delta < 1 -> 0 < rho ->
  probably (power mu m) delta (fun s => forall i,
    error_probability mu y (F i)
    <= emp_margin_loss y rho (F i) s + 2 / rho * emp_rad F s
       + 3 * sqrt (ln (2 / delta) / (2 * INR m))).
Proof.
  intros ? ? ? ? positive.
  pose proof (separable_ramp_losses y F rho labels positive separable) as ramps.
  eapply probably_mono.
  - apply (measure_rademacher_empirical mu _ m ramps ltac:(measurability) 0 1);
      try routine. apply ramp_losses_in_range.
  - intros s holds i. generalize (holds i) (error_le_ramp rho i positive).
    assert (emp_rad (fun i => ramp_loss y rho (F i)) s <= / rho * emp_rad F s)
      by now apply ramp_losses_emp_rad_le.
    unfold emp_margin_loss. lra.
Qed.

(** With a supremum the event is measurable, and holds that of [vc_tail]. *)
Theorem measure_vc_tail epsilon :
  binary_class F -> 1 <= INR m -> 0 <= epsilon ->
  prob (power mu m) (fun s => epsilon <= sup (fun i =>
    error_probability mu y (F i) - emp_risk y (F i) s))
  <= growth F m * exp (- 2 * INR m * epsilon ^ 2 / 5).
Proof.
  intros two_valued **. destruct (measure_has_law mu) as [D law_D].
  eapply (prob_of_law (iid_represents m law_D)).
  - apply (largest_risk_gap_tail D y); try easy.
    now apply (separable_margin_swappable mu).
  - apply event_le; [measurability |]. eapply measurable_ext;
      [| apply (measurable_largest_gap mu _ (fun x => x) m
                  (separable_errors y F labels two_valued separable));
         (regular || now left)].
    intros s. apply sup_ext. intros i.
    now rewrite <- law_D, <- (risk_is_probability mu D) by regular.
  - intros s far. apply Rle_ge. rewrite far. right. apply sup_ext. intros i.
    now rewrite (risk_is_probability mu D).
Qed.
End Separable.

Theorem measure_convex_hull_margin {I} (F : I -> Z -> R) rho delta :
  separable_class F -> measurable_class F -> bounded_class F ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 < rho ->
  probably (power mu m) delta (fun s => forall alpha,
    error_probability mu y (mixtures F alpha)
    <= emp_margin_loss y rho (mixtures F alpha) s
       + 2 / rho * integral (power mu m) (fun s => emp_rad F s)
       + sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  intros separable members finite ? ? ? positive.
  destruct (measure_has_law mu) as [D law_D].
  pose proof (mixtures_separable F separable) as mixed.
  pose proof (mixtures_in_convex_hull F) as hull.
  pose proof (convex_hull_bounded _ F finite hull).
  assert (measurable_class (mixtures F)).
  { intros [atoms weights]. unfold mixtures, weighted_total. cbn. clear weights.
    induction atoms; cbn; measurability. }
  eapply probably_mono;
    [now apply (measure_margin (mixtures F)) with (rho := rho) |].
  rewrite <- !(fun I F h h' => @rad_is_integral _ _ mu I F m h h' D) by easy.
  intros s holds alpha. specialize (holds alpha).
  assert (rad D (mixtures F) m <= rad D F m) by now apply convex_hull_rad.
  apply Rinv_0_lt_compat in positive. nra.
Qed.

Section Countable.
Context (F : nat -> Z -> R).
Hypothesis members : measurable_class F.

Let nonempty := inhabits O.
Let separable := countable_separable F (fun k => k) ltac:(eauto).
Let exchange D law_D := separable_margin_swappable mu D law_D y F m
                          separable members measurable_y labels.

Let probably_all_margins D delta rho_max (T t : sample Z m -> R) u :
  represents mu D -> measurable_real T -> measurable_real t ->
  with_confidence (iid D m) delta (fun s =>
    forall i rho, 0 < rho -> rho <= rho_max ->
    risk D y (F i)
    <= emp_margin_loss y rho (F i) s + 4 / rho * T s + u rho + t s) ->
  probably (power mu m) delta (fun s =>
    forall i rho, 0 < rho -> rho <= rho_max ->
    error_probability mu y (F i)
    <= emp_margin_loss y rho (F i) s + 4 / rho * T s + u rho + t s).
Proof.
  intros law_D ? ? likely.
  apply (probably_of_law (iid_represents m law_D) _ _ _ likely).
  - apply event_forall. intros i. eapply event_ext;
      [| apply (event_all_margins y (F i) (fun rho => 0 < rho <= rho_max)
                  (fun rho => risk D y (F i) - u rho) (fun s => 4 * T s) t);
         measurability].
    intros s. split; intros holds rho; specialize (holds rho); lra.
  - intros s holds i. rewrite <- (risk_is_probability mu D) by easy.
    apply holds.
Qed.

Theorem measure_margin_uniform rho_max delta :
  bounded_class F -> 1 <= INR m -> 0 < delta -> delta < 1 ->
  probably (power mu m) delta (fun s =>
    forall i rho, 0 < rho -> rho <= rho_max ->
    error_probability mu y (F i)
    <= emp_margin_loss y rho (F i) s
       + 4 / rho * integral (power mu m) (fun s => emp_rad F s)
       + sqrt (ln (ln (2 * rho_max / rho) / ln 2) / INR m)
       + sqrt (ln (2 / delta) / (2 * INR m))).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (rad_is_integral mu F m separable members D) by easy.
  apply (probably_all_margins D); try regular. apply margin_uniform; auto.
Qed.

Theorem measure_margin_uniform_empirical rho_max delta :
  pointwise_bounded F -> 1 <= INR m -> 0 < delta -> delta < 1 ->
  probably (power mu m) delta (fun s =>
    forall i rho, 0 < rho -> rho <= rho_max ->
    error_probability mu y (F i)
    <= emp_margin_loss y rho (F i) s + 4 / rho * emp_rad F s
       + sqrt (ln (ln (2 * rho_max / rho) / ln 2) / INR m)
       + 3 * sqrt (ln (4 / delta) / (2 * INR m))).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  apply (probably_all_margins D);
    auto using measurable_emp_rad, measurable_const, margin_uniform_empirical.
Qed.

Let probably_minimisers D delta c : represents mu D ->
  with_confidence (iid D m) delta (fun s =>
    forall i, minimises_emp_risk y F i s -> excess_risk D y F i <= c) ->
  probably (power mu m) delta (fun s => forall i, minimises_emp_risk y F i s ->
    error_probability mu y (F i) - inf (fun j => error_probability mu y (F j))
    <= c).
Proof.
  intros law_D likely.
  apply (probably_of_law (iid_represents m law_D) _ _ _ likely).
  - unfold minimises_emp_risk. measurability.
  - intros s holds i small%holds. rewrite <- small. right. unfold excess_risk.
    f_equal; [| f_equal; extensionality j];
      now rewrite (risk_is_probability mu D).
Qed.

Theorem measure_erm delta :
  binary_class F -> 1 <= INR m -> 0 < delta -> delta < 1 ->
  probably (power mu m) delta (fun s => forall i, minimises_emp_risk y F i s ->
    error_probability mu y (F i) - inf (fun j => error_probability mu y (F j))
    <= integral (power mu m) (fun s => emp_rad F s)
       + 2 * sqrt (ln (2 / delta) / (2 * INR m))).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (rad_is_integral mu F m separable members D) by routine.
  apply (probably_minimisers D), erm; auto.
Qed.

Theorem measure_erm_sample_size delta epsilon :
  binary_class F -> 1 <= INR m -> 0 < delta -> delta < 1 ->
  integral (power mu m) (fun s => emp_rad F s)
  + sqrt (ln (4 / delta) / (2 * INR m)) <= epsilon / 2 ->
  probably (power mu m) delta (fun s => forall i, minimises_emp_risk y F i s ->
    error_probability mu y (F i) - inf (fun j => error_probability mu y (F j))
    <= epsilon).
Proof.
  intros ? ? ? ?. destruct (measure_has_law mu) as [D law_D].
  rewrite <- (rad_is_integral mu F m separable members D) by routine. intros.
  apply (probably_minimisers D), erm_sample_size; auto.
Qed.

Theorem measure_vc_realizable epsilon :
  binary_class F -> 1 <= INR m -> 0 <= epsilon ->
  prob (power mu m) (fun s => exists i,
    emp_risk y (F i) s = 0 /\ epsilon <= error_probability mu y (F i))
  <= 2 * growth F (2 * m) * Rpower 2 (- INR m * epsilon / 2).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  eapply (prob_of_law (iid_represents m law_D)).
  - apply (vc_realizable D y); try easy.
    now apply (separable_overfit_swappable mu).
  - apply event_exists. intros i.
    apply event_and; [apply event_eq |]; measurability.
  - intros s [i ?]. exists i. rewrite (risk_is_probability mu D) by easy. lra.
Qed.
End Countable.
End Classifiers.

(** Both the margins and the scores are separable and measurable. *)
Theorem measure_multiclass_margin {d} {Z : measurableType d} {I J}
    (mu : probability Z) y (F : I -> Z -> nat -> R) (H : J -> Z -> R)
    m k rho delta :
  let margins i := class_margin k y (F i) in
  separable_class margins -> measurable_class margins ->
  separable_class H -> measurable_class H ->
  outcomes_below y k -> scores_in k F H -> bounded_class H ->
  1 <= INR m -> 2 <= INR k -> 0 < delta -> delta < 1 -> 0 < rho ->
  probably (power mu m) delta (fun s => forall i,
    prob mu (fun z => margins i z <= 0)
    <= multiclass_margin_loss k y rho (F i) s
       + 4 * INR k * integral (power mu m) (fun s => emp_rad H s) / rho
       + sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  intros G separable ? ? ? labels scores finite size several ? ? positive.
  destruct (measure_has_law mu) as [D law_D].
  pose proof (separable_inhabited G separable).
  assert (bounded_class G) by now apply (margins_of_scores_bounded k y F H).
  assert (rad D G m <= 2 * INR k * rad D H m)
    by now apply margins_of_scores_rad.
  eapply probably_mono.
  - apply (measure_margin mu (fun _ => 1) m (measurable_const 1)
             ltac:(now left) G) with (rho := rho); easy.
  - rewrite <- !(fun I F h h' => @rad_is_integral _ _ mu I F m h h' D) by easy.
    intros s bound i. specialize (bound i).
    rewrite <- unit_label_loss. fold (G i).
    replace (fun z => G i z <= 0) with (fun z => 1 * G i z <= 0)
      by (apply functional_extensionality; intros z; now rewrite Rmult_1_l).
    unfold error_probability in bound. apply Rinv_0_lt_compat in positive. nra.
Qed.

(** * Occam's bound

    Give hypothesis i the failure probability p(i) delta in Hoeffding's
    inequality. Once that is below exp (-2 m) the bound exceeds 1 and cannot
    fail, which leaves a finite union. *)

From Symbounds Require Export DefinitionsFamilies Hoeffding UnionBound.

Lemma weights_range {I} (p : I -> R) i : weights p -> 0 < p i <= 1.
Proof.
  intros [positive summable]. split; [apply positive |].
  specialize (summable (i :: nil) (NoDup_cons i (@in_nil _ i) (NoDup_nil I))).
  cbn in summable. lra.
Qed.

Lemma weights_total {I} (p : I -> R) delta :
  weights p -> 0 <= delta -> total_at_most (fun i => delta * p i) delta.
Proof.
  intros [_ summable] nonneg l small%summable. rewrite list_total_scale.
  replace (fold_right _ 0 l) with (list_total p l) in small; [nra |].
  clear. induction l; cbn; congruence.
Qed.

Theorem occam {Z I} (D : law Z) (F : I -> Z -> R) p m delta :
  inhabited I -> class_in_range F 0 1 -> weights p ->
  1 <= INR m -> 0 < delta -> delta < 1 ->
  with_confidence (iid D m) delta (fun s => forall i,
    D (F i)
    <= mean (F i) s + sqrt ((ln (1 / p i) + ln (1 / delta)) / (2 * INR m))).
Proof.
  intros _ range weighted size positive below_1.
  assert (cost : forall i, ln (1 / p i) + ln (1 / delta) = - ln (delta * p i)).
  { intros i. pose proof (weights_range p i weighted).
    rewrite !ln_div, ln_mult, ln_1; lra. }
  apply with_confidence_weighted
    with (fun i => delta * p i) (exp (- (2 * INR m))).
  - apply weights_total; routine.
  - intros i. pose proof (weights_range p i weighted).
    eapply with_confidence_mono;
      [apply (hoeffding_confidence D (F i) m 0 1 _ (range i)); nra |].
    intros s. rewrite cost, ln_div, ln_1, Rminus_0_l by nra. lra.
  - apply exp_pos.
  - intros i s tiny. pose proof (weights_range p i weighted).
    apply ln_increasing in tiny; [rewrite ln_exp in tiny | nra].
    assert (1 <= sqrt (- ln (delta * p i) / (2 * INR m)))
      by (apply le_sqrt, le_div_iff; lra).
    pose proof (expect_between _ D _ 0 1 (range i)).
    pose proof (mean_between _ 0 1 s size (range i)). rewrite cost. lra.
Qed.

(** * Every measurable density of finite divergence is a posterior

    The PAC-Bayes theorems hold for all [Q : posterior P], whose integrals are
    limits of truncations. When the prior is a measure, dominated convergence
    shows that these limits are the usual integrals. So the theorems cover every
    posterior of finite KL divergence, also where the density is unbounded, as
    for two Gaussians. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureLaws MeasureSeparable Posteriors.
Set Bullet Behavior "Strict Subproofs".

Lemma measurable_entropy {d} {X : measurableType d} (r : X -> R) :
  (forall x, 0 <= r x) -> measurable_real r ->
  measurable_real (fun x => r x * ln (r x)).
Proof.
  intros nonneg ?. set (positive x := r x + indicator (r x <= 0)).
  assert (cases : forall x, r x = 0 /\ positive x = 1 \/
                            0 < r x /\ positive x = r x).
  { intros x. specialize (nonneg x). unfold positive, indicator.
    destruct (decide _); lra. }
  apply (measurable_ext _ (fun x => r x * ln (positive x))).
  { intros x. destruct (cases x) as [[-> _] | [_ ->]]; ring. }
  apply measurable_mul, measurable_levels; [easy |]. intros c.
  apply (event_ext _ (fun x => exp c < positive x)); [| measurability].
  intros x. specialize (cases x). rewrite <- (exp_ln (positive x)) at 2 by lra.
  split; [apply exp_increasing | apply exp_lt_inv].
Qed.

Lemma truncated_entropy_le r n : 0 <= r ->
  Rabs (Rmin r (INR n) * ln (Rmin r (INR n))) <= Rabs (r * ln r).
Proof.
  intros nonneg. unfold Rmin. destruct (Rle_dec _ _) as [| large]; [lra |].
  destruct n as [| n]; [cbn; split_Rabs; lra |].
  assert (1 <= INR (S n)) by (apply (le_INR 1); lia).
  assert (0 <= ln (INR (S n)) <= ln r)
    by (split; [apply ln_nonneg | apply ln_le]; lra).
  rewrite !Rabs_pos_eq; nra.
Qed.

Section Density.
Context {d} {I : measurableType d} (prior : probability I) (P : law I).
Context (r : I -> R).
Hypotheses (law_P : represents prior P) (measurable_r : measurable_real r).
Hypotheses (nonneg : forall i, 0 <= r i) (integrable_r : integrable prior r).
Hypothesis mass : integral prior r = 1.

Let cut n i := Rmin (r i) (INR n).
Let weighted f n := P (fun i => cut n i * f i).

Let cut_range n : in_range (cut n) 0 (INR n).
Proof. intros i. split; [apply Rmin_glb, pos_INR | apply Rmin_r]; easy. Qed.

Let cut_bounded n : bounded (cut n).
Proof. apply (in_range_bounded _ _ _ (cut_range n)). Qed.
Local Hint Resolve cut_bounded : bounded.

Let cut_limit (phi : R -> R) i : Un_cv (fun n => phi (cut n i)) (phi (r i)).
Proof.
  apply (eventually_constant_limit _ (r i)). intros n large.
  f_equal. now apply Rmin_left.
Qed.

Lemma weighted_limit f : measurable_real f -> bounded f ->
  Un_cv (weighted f) (integral prior (fun i => r i * f i)).
Proof.
  intros ? bounded_f.
  apply (Un_cv_ext (fun n => integral prior (fun i => cut n i * f i))).
  { intros n. symmetry. apply law_P; regular. }
  destruct bounded_f as [M range].
  apply (dominated_limit prior _ _ r M); try regular.
  - intros n i. rewrite (Rabs_pos_eq (r i)) by easy. apply Rabs_le_iff.
    assert (0 <= cut n i <= r i) by (split; [apply cut_range | apply Rmin_l]).
    specialize (range i). nra.
  - intros i. apply (cut_limit (fun u => u * f i)).
Qed.

Lemma weighted_const_limit c : Un_cv (weighted (fun _ => c)) c.
Proof.
  pose proof (weighted_limit _ (measurable_const 1) (bounded_const 1)) as one.
  apply (CV_mult _ _ _ _ (limit_const c)) in one.
  replace (integral prior _) with (integral prior r) in one
    by (f_equal; extensionality i; ring).
  rewrite mass, Rmult_1_r in one. refine (Un_cv_ext _ _ _ _ one).
  intros n. unfold weighted. rewrite <- expect_scale by boundedness.
  apply expect_ext. intros i. ring.
Qed.

Lemma weighted_mono f g n : bounded f -> bounded g ->
  (forall i, f i <= g i) -> weighted f n <= weighted g n.
Proof.
  intros ? ? below. apply expect_mono; try boundedness. intros i.
  apply Rmult_le_compat_l; [apply cut_range | apply below].
Qed.

Lemma weighted_linear c f g n : bounded f -> bounded g ->
  c * weighted f n + weighted g n = weighted (fun i => c * f i + g i) n.
Proof.
  intros. unfold weighted. rewrite <- expect_linear by boundedness.
  apply expect_ext. intros i. ring.
Qed.

(** The limit exists for every bounded function, measurable or not: after a
    constant is added, the sequence increases. *)
Lemma weighted_converges f : bounded f -> exists l, Un_cv (weighted f) l.
Proof.
  intros bounded_f. pose proof bounded_f as [M range].
  set (g i := f i + M). assert (bounded g) by (unfold g; boundedness).
  destruct (growing_cv (weighted g)) as [l limit].
  - intros n. apply expect_mono; try boundedness. intros i.
    apply Rmult_le_compat_r; [specialize (range i); unfold g; lra |].
    apply Rle_min_compat_l, le_INR. lia.
  - destruct (cauchy_bound _ (CV_Cauchy _
      (exist _ _ (weighted_const_limit (2 * M))))) as [top above].
    exists top. intros x [n ->]. transitivity (weighted (fun _ => 2 * M) n).
    + apply weighted_mono; try boundedness.
      intros i. specialize (range i). unfold g. lra.
    + apply above. now exists n.
  - exists (l - M). refine (Un_cv_ext _ _ _ _
      (CV_minus _ _ _ _ limit (weighted_const_limit M))).
    intros n. unfold weighted, g. rewrite <- expect_sub by boundedness.
    apply expect_ext. intros i. ring.
Qed.

Lemma limit_law :
  exists Q : law I, forall f, bounded f -> Un_cv (weighted f) (Q f).
Proof.
  destruct (choice (fun f l => bounded f -> Un_cv (weighted f) l)) as [Q limit].
  { intros f. destruct (classic (bounded f)) as [[l ?]%weighted_converges |];
      [now exists l | now exists 0]. }
  unshelve eexists {| expect := Q |}; [| | easy].
  - intros f a b range. pose proof (in_range_bounded f a b range) as bounded_f.
    split.
    + refine (Rle_cv_lim _ (weighted_const_limit a) (limit f bounded_f)).
      intros n. apply weighted_mono; [boundedness .. | apply range].
    + refine (Rle_cv_lim _ (limit f bounded_f) (weighted_const_limit b)).
      intros n. apply weighted_mono; [boundedness .. | apply range].
  - intros c f g ? ?. eapply UL_sequence; [apply limit; boundedness |].
    apply (Un_cv_ext (fun n => c * weighted f n + weighted g n)).
    + intros n. now apply weighted_linear.
    + auto using CV_plus, CV_mult, limit_const.
Qed.

Theorem measurable_density_posterior :
  integrable prior (fun i => r i * ln (r i)) ->
  exists Q : posterior P,
    divergence Q = integral prior (fun i => r i * ln (r i)) /\
    forall f, measurable_real f -> bounded f ->
      Q f = integral prior (fun i => r i * f i).
Proof.
  intros finite. destruct limit_law as [Q limit].
  assert (each : measurable_class (fun n i => cut n i * ln (cut n i))).
  { intros n. apply measurable_entropy; [apply cut_range | measurability]. }
  assert (entropy : Un_cv (fun n => P (fun i => cut n i * ln (cut n i)))
                          (integral prior (fun i => r i * ln (r i)))).
  { eapply Un_cv_ext.
    - intros n. symmetry.
      apply law_P; [apply each | apply (bounded_entropy _ _ (cut_range n))].
    - refine (dominated_limit prior _ _ _ 1 each _ finite _ _).
      + now apply measurable_entropy.
      + intros n i. rewrite Rmult_1_l. now apply truncated_entropy_le.
      + apply (cut_limit (fun u => u * ln u)). }
  exists (Build_posterior _ P Q r _ nonneg limit entropy). split; [easy |].
  intros f ? ?. apply (UL_sequence (weighted f)); auto using weighted_limit.
Qed.
End Density.

(** * Uniform stability, after Bousquet and Elisseeff

    Let the gap be the risk less the empirical risk of the algorithm's output.
    Exchanging a training point with the test point turns the test loss into a
    training loss, at a cost of beta, so the mean gap is at most beta. One
    point moves the gap by at most 2 beta + M / m, and McDiarmid's inequality
    does the rest. *)

From Symbounds Require Export BinomialSums Hoeffding.

Section Points.
Context {Z : Type}.

Lemma point_number_default k (x x' : Z) {m} (s : sample Z m) :
  (k < m)%nat -> point_number k x s = point_number k x' s.
Proof.
  induction s as [| j z s IH]; intros within; [lia |].
  cbn. destruct (Nat.eqb_spec k j); [easy | apply IH; lia].
Qed.

Lemma total_by_number g (x : Z) {m} (s : sample Z m) :
  total g s = sum_below m (fun k => g (point_number k x s)).
Proof.
  induction s as [| j z s IH]; [easy |].
  cbn. rewrite Nat.eqb_refl, IH. f_equal. apply sum_below_ext.
  intros k less. destruct (Nat.eqb_spec k j); [lia | easy].
Qed.
End Points.

Section Gap.
Context {Z I : Type} (D : law Z) (F : I -> Z -> R) {m} (A : sample Z m -> I).
Context (M beta : R).
Hypotheses (range : class_in_range F 0 M) (steady : stable F A beta).
Hypothesis size : 1 <= INR m.

Let gap s := D (F (A s)) - mean (F (A s)) s.

Lemma expect_stable_gap_le : resamplable D F A -> iid D m gap <= beta.
Proof.
  intros exchange. destruct (law_inhabited D) as [z].
  set (training_loss k s := F (A s) (point_number k z s)).
  assert (each : forall k, (k < m)%nat ->
    iid D m (fun s => D (F (A s))) - beta <= iid D m (training_loss k)).
  { intros k within. rewrite <- (exchange k within).
    rewrite <- (expect_const (iid D m) beta), <- expect_sub by boundedness.
    apply expect_mono; unfold training_loss; try boundedness. intros s.
    enough (D (fun x => F (A (replace_point k x s)) (point_number k x s))
            <= F (A s) (point_number k z s) + beta) by lra.
    apply expect_le; [boundedness |]. intros x.
    rewrite (point_number_default k x z) by easy.
    generalize (steady k x s (point_number k z s) within).
    rewrite Rabs_le_iff. lra. }
  apply sum_below_mono in each.
  rewrite sum_below_const, <- expect_sum_below, Rmult_comm in each
    by (unfold training_loss; boundedness).
  apply le_div_iff in each; [| lra].
  unfold gap, mean. rewrite expect_sub, expect_div by boundedness.
  rewrite (expect_ext _ _ _ (fun s => total_by_number (F (A s)) z s)).
  unfold training_loss in each. lra.
Qed.

Lemma stable_gap_differences :
  bounded_differences gap (fun _ => (2 * INR m * beta + M) / INR m).
Proof.
  intros k x s within. unfold gap. set (s' := replace_point k x s).
  set (change z := F (A s') z - F (A s) z).
  assert (small : in_range change (- beta) beta).
  { intros z. now apply Rabs_le_iff, steady. }
  pose proof (expect_between _ D change _ _ small) as in_risk.
  pose proof (mean_between change _ _ s' size small) as in_mean.
  pose proof (mean_differences _ 0 M m (range (A s)) k x s within) as in_sample.
  unfold change in *. rewrite expect_sub in in_risk by boundedness.
  unfold mean, Rminus in in_mean. rewrite total_add, total_opp in in_mean.
  replace ((2 * INR m * beta + M) / INR m) with (2 * beta + M / INR m)
    by (field; lra).
  fold s' in in_sample. rewrite Rabs_le_iff in *. unfold mean in *.
  change (D (fun z => F (A s') z)) with (D (F (A s'))) in in_risk. lra.
Qed.
End Gap.

Theorem stability {Z I} (D : law Z) (F : I -> Z -> R) m (A : sample Z m -> I)
    M beta delta :
  class_in_range F 0 M -> stable F A beta -> resamplable D F A ->
  1 <= INR m -> 0 < delta -> delta < 1 -> 0 <= beta -> 0 < M ->
  with_confidence (iid D m) delta (fun s =>
    D (F (A s))
    <= mean (F (A s)) s + beta
       + (2 * INR m * beta + M) * sqrt (ln (1 / delta) / (2 * INR m))).
Proof.
  intros range steady exchange size ? ? ? ?. eapply with_confidence_mono.
  - eapply mcdiarmid_confidence;
      [apply (stable_gap_differences D F A M beta); easy | nra ..].
  - intros s. pose proof (expect_stable_gap_le D F A M beta range steady size).
    intuition lra.
Qed.

(** * Symmetrization

    The largest gap between the means of a class and its sample means is, in
    expectation, at most twice the Rademacher complexity.

    Replace the true means by those of a second sample (Jensen). Exchange
    points between the two samples as random signs direct, which by the
    exchange hypothesis changes nothing. The gap is now a difference of two
    signed sums; split the supremum. *)

From Symbounds Require Export ClassAlgebra.

(** The mean over the signs is a finite sum, so it commutes with any other. *)
Lemma signs_commute {Z} (D : law Z) m (f : sample bool m -> Z -> R) :
  bounded_class f ->
  signs m (fun sigma => D (fun z => f sigma z))
  = D (fun z => signs m (fun sigma => f sigma z)).
Proof.
  induction m as [| m IH]; intros bounded_f; [easy |].
  rewrite signs_S, (IH (fun sigma => f (true ::: sigma))),
    (IH (fun sigma => f (false ::: sigma))) by boundedness.
  now rewrite <- expect_add, <- expect_div by boundedness.
Qed.

Lemma total_pick {Z} (g : Z -> R) {m} (sigma : sample bool m) s s' :
  total g (pick sigma s' s) - total g (pick sigma s s')
  = signed_total g s' sigma - signed_total g s sigma.
Proof.
  induction sigma as [| k b sigma IH].
  - now rewrite (sample_0 s), (sample_0 s').
  - rewrite (sample_S s), (sample_S s'). specialize (IH (older s) (older s')).
    destruct b; cbn; lra.
Qed.

Section Symmetrization.
Context {Z I : Type} (D : law Z) (F : I -> Z -> R) (m : nat).

Let both (f : sample Z m -> sample Z m -> R) :=
  iid D m (fun s => iid D m (fun s' => f s s')).

Lemma expected_gap_le_second_sample :
  inhabited I -> bounded_class F -> 1 <= INR m ->
  expected_gap D F m <= both (fun s s' => largest_gap F s s' / INR m).
Proof.
  intros nonempty bounded_F size. apply expect_mono; try boundedness.
  intros s. apply sup_le; [easy |]. intros i.
  rewrite <- (expect_mean D (F i) m), <- (expect_const (iid D m) (mean _ s)),
    <- expect_sub by routine.
  apply expect_mono; try boundedness. intros s'.
  unfold mean. rewrite <- Rdiv_minus_distr. apply div_INR_le.
  apply (le_sup (fun i => total (F i) s' - total (F i) s)). boundedness.
Qed.

Lemma second_sample_with_signs : bounded_class F -> swappable D F m ->
  both (fun s s' => largest_gap F s s')
  = both (fun s s' => signs m (fun sigma =>
      largest_gap F (pick sigma s s') (pick sigma s' s))).
Proof.
  intros bounded_F exchange. unfold both.
  rewrite <- (expect_const (signs m) (iid D m _)).
  rewrite <- (expect_ext _ _ _ exchange).
  rewrite signs_commute by boundedness. apply expect_ext. intros s.
  apply signs_commute. boundedness.
Qed.

Lemma signed_gap_le (s s' : sample Z m) :
  inhabited I -> pointwise_bounded F ->
  signs m (fun sigma => largest_gap F (pick sigma s s') (pick sigma s' s))
    / INR m
  <= emp_rad F s' + emp_rad F s.
Proof.
  intros nonempty bounded_F. rewrite <- (emp_rad_opp F s) by easy.
  unfold emp_rad. rewrite <- Rdiv_plus_distr, <- expect_add by boundedness.
  apply div_INR_le, expect_mono; try boundedness. intros sigma.
  apply sup_le; [easy |]. intros i. rewrite total_pick.
  apply Rplus_le_compat; [| rewrite <- signed_total_opp].
  - apply (le_sup (fun i => signed_total (F i) s' sigma)). boundedness.
  - apply (le_sup (fun i => signed_total (fun z => - F i z) s sigma)).
    boundedness.
Qed.

Theorem symmetrization :
  inhabited I -> bounded_class F -> swappable D F m -> 1 <= INR m ->
  expected_gap D F m <= 2 * rad D F m.
Proof.
  intros nonempty bounded_F exchange size.
  assert (divide : forall f, bounded_class f ->
    both (fun s s' => f s s' / INR m) = both (fun s s' => f s s') / INR m).
  { intros f bounded_f. unfold both. rewrite <- expect_div by boundedness.
    apply expect_ext. intros s. apply expect_div. boundedness. }
  rewrite expected_gap_le_second_sample by easy.
  rewrite divide, second_sample_with_signs, <- divide by routine.
  transitivity (iid D m (fun s => rad D F m + emp_rad F s)).
  - apply expect_mono; try boundedness. intros s. unfold rad.
    rewrite <- (expect_const (iid D m) (emp_rad F s)), <- expect_add
      by boundedness.
    apply expect_mono; try boundedness.
    auto using signed_gap_le, bounded_class_pointwise.
  - rewrite (expect_add _ _ (fun s => emp_rad F s)), expect_const
      by boundedness.
    unfold rad. lra.
Qed.
End Symmetrization.

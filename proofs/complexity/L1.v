(** * Rademacher complexity of an L1 ball

    A linear function of w is largest on the L1 ball at a corner, and the 2 n
    corners give Lambda times a coordinate or its negative. Massart's lemma
    bounds the complexity of those. *)

From Symbounds Require Export VC.

Lemma dot_le_l1 n w x M Lambda :
  0 <= M -> (forall k, (k < n)%nat -> Rabs (x k) <= M) ->
  sum_below n (fun k => Rabs (w k)) <= Lambda -> Rabs (dot n w x) <= Lambda * M.
Proof.
  intros nonneg small ball.
  enough (Rabs (dot n w x) <= sum_below n (fun k => Rabs (w k)) * M) by nra.
  clear ball. unfold dot.
  induction n as [| n IH]; cbn; [rewrite Rabs_R0; lra |].
  rewrite Rabs_triang, Rabs_mult.
  generalize (IH ltac:(auto)) (small n (le_n _)) (Rabs_pos (w n)). nra.
Qed.

Lemma signed_total_dot {Z} n w (x : Z -> nat -> R) {m} (s : sample Z m) sigma :
  signed_total (fun z => dot n w (x z)) s sigma
  = dot n w (fun k => signed_total (fun z => x z k) s sigma).
Proof.
  unfold dot. induction n as [| n IH]; cbn.
  - induction s as [| k z s IH]; cbn; rewrite ?IH; ring.
  - now rewrite signed_total_add, signed_total_scale, IH.
Qed.

Lemma l1_class_in_range {Z I} (F : I -> Z -> R) r Lambda n :
  l1_class F r Lambda n -> 0 <= r ->
  class_in_range F (- (r * Lambda)) (r * Lambda).
Proof.
  intros (x & small & linear) nonneg i z.
  destruct (linear i) as (w & ball & ->). rewrite Rmult_comm.
  apply Rabs_le_iff, dot_le_l1; auto.
Qed.

Lemma l1_class_bounded {Z I} (F : I -> Z -> R) r Lambda n :
  l1_class F r Lambda n -> 0 <= r -> bounded_class F.
Proof. eauto using class_in_range_bounded, l1_class_in_range. Qed.

Section Corners.
Context {Z : Type} (x : Z -> nat -> R) (n : nat).

(** An index from [n] on stands for the first coordinate. *)
Let coordinate k := if lt_dec k n then k else O.
Definition corner (j : bool * nat) z := sign (fst j) * x z (coordinate (snd j)).

Let coordinate_within k : (k < n)%nat -> coordinate k = k.
Proof. unfold coordinate. now destruct (lt_dec k n). Qed.

Hypothesis positive : (0 < n)%nat.

Let coordinate_less k : (coordinate k < n)%nat.
Proof. unfold coordinate. now destruct (lt_dec k n). Qed.

Lemma corner_range r :
  (forall z k, (k < n)%nat -> Rabs (x z k) <= r) ->
  class_in_range corner (- r) r.
Proof.
  intros small [b k] z. generalize (small z _ (coordinate_less k)).
  rewrite Rabs_le_iff. unfold corner. destruct b; cbn; lra.
Qed.

Lemma corner_vectors {m} (s : sample Z m) :
  vectors_at_most corner s (2 * INR n).
Proof.
  exists (list_prod (true :: false :: nil) (seq 0 n)). split.
  - rewrite prod_length, seq_length, mult_INR. cbn. lra.
  - intros [b k]. exists (b, coordinate k). split.
    + apply in_prod; [destruct b; cbn; auto |].
      apply in_seq. pose proof (coordinate_less k). lia.
    + intros z _. unfold corner. cbn.
      now rewrite (coordinate_within (coordinate k)).
Qed.

Lemma coordinate_le_corners k {m} (s : sample Z m) sigma :
  bounded_class corner -> (k < n)%nat ->
  Rabs (signed_total (fun z => x z k) s sigma)
  <= sup (fun j => signed_total (corner j) s sigma).
Proof.
  intros bounded_corners within.
  assert (each : forall b, sign b * signed_total (fun z => x z k) s sigma
                           <= sup (fun j => signed_total (corner j) s sigma)).
  { intros b.
    rewrite <- (le_sup _ (b, k)), <- signed_total_scale by boundedness.
    unfold corner. cbn. rewrite coordinate_within by easy. lra. }
  apply Rabs_le_iff. generalize (each true) (each false). cbn. lra.
Qed.
End Corners.

Theorem l1_rademacher {Z I} (F : I -> Z -> R) r Lambda n m (s : sample Z m) :
  inhabited I -> l1_class F r Lambda n ->
  1 <= INR m -> 0 <= r -> 0 <= Lambda -> 1 <= INR n ->
  emp_rad F s <= r * Lambda * sqrt (2 * ln (2 * INR n) / INR m).
Proof.
  intros nonempty (x & small & linear) size ? ? dimension.
  assert (positive : (0 < n)%nat) by now apply INR_le.
  pose proof (corner_range x n positive r small) as range.
  assert (corners :
    emp_rad (corner x n) s <= r * sqrt (2 * ln (2 * INR n) / INR m)).
  { apply massart_values; try routine; [exact (inhabits (true, O)) |].
    now apply corner_vectors. }
  enough (emp_rad F s <= Lambda * emp_rad (corner x n) s) by nra.
  unfold emp_rad, Rdiv. rewrite <- Rmult_assoc, <- expect_scale by boundedness.
  apply div_INR_le, expect_mono; try boundedness. intros sigma.
  apply sup_le; [easy |]. intros i.
  destruct (linear i) as (w & ball & ->%functional_extensionality).
  rewrite signed_total_dot. etransitivity; [apply Rle_abs |].
  apply dot_le_l1; [| | easy].
  - rewrite <- (coordinate_le_corners x n O) by routine. apply Rabs_pos.
  - intros k within. apply coordinate_le_corners; routine.
Qed.

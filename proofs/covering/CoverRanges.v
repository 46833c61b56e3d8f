(** * A class with a cover is bounded

    On a sample that repeats one example, the root mean square of a function is
    its absolute value there. So a cover or a ball on every sample confines the
    values at each example. *)

From Symbounds Require Export Covers.

Lemma repeated_example {Z} (z : Z) m : 1 <= INR m ->
  exists s : sample Z m, forall f g, sample_distance s f g = Rabs (f z - g z).
Proof.
  intros size.
  assert (exists s : sample Z m, forall h, total h s = INR m * h z) as [s sums].
  { clear. induction m as [| m [s IH]]; [exists no_points | exists (z ::: s)];
      intros h; cbn [total]; rewrite ?IH, ?S_INR; cbn; lra. }
  exists s. intros f g. unfold sample_distance, mean.
  rewrite sums, <- sqrt_Rsqr_abs. f_equal. unfold Rsqr. field. lra.
Qed.

Section Ranges.
Context {Z I : Type} (F : I -> Z -> R) (m : nat).

Lemma covered_by_small_in_range u N r :
  (forall s : sample Z m, covered_by_small F s u N r) -> 1 <= INR m ->
  class_in_range F (- (u + r)) (u + r).
Proof.
  intros cover size i z. destruct (repeated_example z m size) as [s absolute].
  destruct (cover s) as (l & _ & covers & small).
  destruct (covers i) as (g & short%small & near).
  rewrite absolute, Rabs_le_iff in *. lra.
Qed.

Lemma in_ball_pointwise_bounded r :
  (forall s : sample Z m, in_ball (sample_distance s) F r) -> 1 <= INR m ->
  pointwise_bounded F.
Proof.
  intros ball size z. destruct (repeated_example z m size) as [s absolute].
  destruct (ball s) as [g near].
  apply (in_range_bounded _ (g z - r) (g z + r)). intros i.
  specialize (near i). rewrite absolute, Rabs_le_iff in near. lra.
Qed.
End Ranges.

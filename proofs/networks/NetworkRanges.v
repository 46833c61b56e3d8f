(** * The outputs of a network are bounded

    An activation that is 1-Lipschitz and fixes 0 makes nothing larger, so each
    layer multiplies the range by at most its norm. A margin bound needs this
    before it can take a network's complexity. *)

From Symbounds Require Export DeepNetworks.

Lemma l1_unit_range {Z} (first : (Z -> R) -> Prop) phi M r z :
  lipschitz phi 1 -> phi 0 = 0 -> (forall k, 0 <= M k) -> 0 <= r ->
  (forall h, first h -> Rabs (h z) <= M O * r) ->
  forall d h, l1_unit first phi M d h ->
  Rabs (h z) <= running_product (S d) M * r.
Proof.
  intros slope zero nonneg ? base. induction d as [| d IH]; intros h.
  { intros ?%base. cbn. lra. }
  intros (width & w & g & light & inputs & ->).
  change (running_product _ M) with (M (S d) * running_product (S d) M).
  rewrite Rmult_assoc. apply dot_le_l1; [| | easy].
  - apply Rmult_le_pos; [now apply running_product_nonneg | easy].
  - intros j ?%inputs%IH. specialize (slope (g j z) 0).
    rewrite zero, !Rminus_0_r in slope. lra.
Qed.

Section Ranges.
Context {Z I : Type} (F : I -> Z -> R) (r Lambda : R).

Lemma two_layer_class_in_range : two_layer_class F r Lambda -> 0 <= r ->
  class_in_range F (- (r * Lambda)) (r * Lambda).
Proof.
  intros (V & x & short & networks) nonneg i z. apply Rabs_le_iff.
  destruct (networks i) as (width & w & u & light & ->).
  rewrite <- (Rmult_le_compat_l r _ _ nonneg light). clear light. unfold dot.
  induction width as [| j IH]; cbn; [split_Rabs; lra |].
  rewrite Rabs_triang, Rabs_mult.
  assert (Rabs (relu (inner (u j) (x z))) <= norm (u j) * r).
  { generalize (cauchy_schwarz (u j) (x z) _ _ (Rle_refl _) (short z)).
    unfold relu, Rmax. destruct Rle_dec; split_Rabs; lra. }
  pose proof (Rabs_pos (w j)). nra.
Qed.

Lemma l1_network_class_in_range depth n :
  l1_network_class F r Lambda depth n -> 0 <= r -> 1 <= INR depth ->
  class_in_range F (- (r * Lambda)) (r * Lambda).
Proof.
  intros (x & phi & M & small & slope & zero & nonneg & product & nets).
  intros ? deep%(INR_le 1) i z. apply Rabs_le_iff. specialize (nets i).
  apply (l1_unit_range _ phi M r z) in nets; try easy.
  - replace (S (depth - 1)) with depth in nets by lia. nra.
  - intros h (w & light & ->). apply dot_le_l1; auto.
Qed.

Lemma frobenius_network_class_in_range depth :
  frobenius_network_class F r Lambda depth -> 0 <= r ->
  class_in_range F (- (r * Lambda)) (r * Lambda).
Proof.
  intros (V & x & phi & short & slope & homogeneous & nets) ? i z.
  destruct (nets i) as (? & small & (c & <- & units)%frobenius_units); [| easy].
  destruct (units O (le_n _)) as (g & ? & unit & ->).
  unfold l2_norm in small. cbn in small.
  rewrite Rplus_0_r, sqrt_square in small by easy.
  apply (l1_unit_range _ phi _ r z) in unit; auto using Rle_0_1.
  - rewrite running_product_ones, Rabs_le_iff in unit. nra.
  - rewrite <- (Rmult_0_l 0), homogeneous by lra. ring.
  - intros h (v & ? & ->). now apply Rabs_le_iff, cauchy_schwarz.
Qed.
End Ranges.

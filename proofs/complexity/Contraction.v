(** * Talagrand's contraction lemma

    If the members of [G] are at every point no farther apart than those of
    [F], then [G] has the smaller complexity.

    The proof changes [G] into [F] one point at a time, carrying the points
    already done in an arbitrary offset [u]. Averaging over one sign gives
    [sup (u + G z) + sup (u - G z)], which is the supremum over pairs of
    [u i + u j + G i z - G j z]. By symmetry in the pair, only the distance
    between [G i z] and [G j z] matters. No supremum need be attained. *)

From Symbounds Require Export Complexity.

Section Comparison.
Context {Z I : Type}.
Hypothesis nonempty : inhabited I.
Implicit Types (F G : I -> Z -> R) (u f g : I -> R).

Lemma one_sign_le u f g : bounded u -> bounded f ->
  (forall i j, Rabs (g i - g j) <= Rabs (f i - f j)) ->
  sup (fun i => u i + g i) + sup (fun i => u i - g i)
  <= sup (fun i => u i + f i) + sup (fun i => u i - f i).
Proof.
  intros bounded_u bounded_f closer. apply sup_add_sup_le; [easy .. |].
  assert (plus : forall k, u k + f k <= sup (fun i => u i + f i)).
  { intros k. apply (le_sup (fun i => u i + f i)). boundedness. }
  assert (minus : forall k, u k - f k <= sup (fun i => u i - f i)).
  { intros k. apply (le_sup (fun i => u i - f i)). boundedness. }
  intros i j. generalize (plus i) (plus j) (minus i) (minus j) (closer i j).
  split_Rabs; lra.
Qed.

Let with_offset F u {m} (s : sample Z m) :=
  signs m (fun sigma => sup (fun i => u i + signed_total (F i) s sigma)).

Let with_offset_S F u {m} z (s : sample Z m) :
  with_offset F u (z ::: s)
  = (with_offset F (fun i => u i + F i z) s
     + with_offset F (fun i => u i - F i z) s) / 2.
Proof.
  unfold with_offset. rewrite signs_S.
  do 2 f_equal; apply expect_ext; intros; apply sup_ext; intros; cbn; ring.
Qed.

Let with_offset_le G F {m} (s : sample Z m) :
  pointwise_bounded G -> pointwise_bounded F ->
  (forall z i j, Rabs (G i z - G j z) <= Rabs (F i z - F j z)) ->
  forall u, bounded u -> with_offset G u s <= with_offset F u s.
Proof.
  intros bounded_G bounded_F closer.
  induction s as [| k z s IH]; intros u bounded_u; [apply Rle_refl |].
  rewrite !with_offset_S. apply Rmult_le_compat_r; [lra |].
  transitivity (with_offset F (fun i => u i + G i z) s
                + with_offset F (fun i => u i - G i z) s).
  { apply Rplus_le_compat; apply IH; boundedness. }
  unfold with_offset. rewrite <- !expect_add by boundedness.
  apply expect_mono; try boundedness. intros sigma.
  set (v i := u i + signed_total (F i) s sigma).
  etransitivity; [| etransitivity].
  2: apply (one_sign_le v (fun i => F i z) (fun i => G i z)); auto.
  2: unfold v; boundedness.
  all: apply Req_le; f_equal; apply sup_ext; intros; unfold v; ring.
Qed.

Lemma closer_pointwise_bounded G F L : pointwise_bounded F -> 0 <= L ->
  (forall z i j, Rabs (G i z - G j z) <= L * Rabs (F i z - F j z)) ->
  pointwise_bounded G.
Proof.
  intros bounded_F L_nonneg closer z. destruct nonempty as [j].
  assert (reach : bounded (fun i => L * Rabs (F i z - F j z))) by boundedness.
  destruct reach as [M range].
  apply (in_range_bounded _ (G j z - M) (G j z + M)). intros i.
  generalize (range i) (closer z i j). rewrite Rabs_le_iff. lra.
Qed.

Lemma emp_rad_closer G F L {m} (s : sample Z m) :
  pointwise_bounded F -> 0 <= L ->
  (forall z i j, Rabs (G i z - G j z) <= L * Rabs (F i z - F j z)) ->
  emp_rad G s <= L * emp_rad F s.
Proof.
  intros bounded_F L_nonneg closer. rewrite <- emp_rad_scale by easy.
  assert (no_offset : forall H,
    emp_rad H s = with_offset H (fun _ => 0) s / INR m).
  { intros H. unfold emp_rad. f_equal. apply expect_ext. intros sigma.
    apply sup_ext. intros i. ring. }
  rewrite !no_offset. apply div_INR_le, with_offset_le; try boundedness.
  - now apply (closer_pointwise_bounded G F L).
  - intros z i j.
    now rewrite <- Rmult_minus_distr_l, Rabs_mult, (Rabs_pos_eq L).
Qed.

(** When the distances are proportional, the lemma applies both ways. *)
Lemma emp_rad_proportional G F L {m} (s : sample Z m) :
  pointwise_bounded F -> 0 <= L ->
  (forall z i j, Rabs (G i z - G j z) = L * Rabs (F i z - F j z)) ->
  emp_rad G s = L * emp_rad F s.
Proof.
  intros bounded_F L_nonneg distances.
  apply Rle_antisym; [apply emp_rad_closer; auto using Req_le |].
  rewrite <- emp_rad_scale, <- (Rmult_1_l (emp_rad G s)) by easy.
  apply emp_rad_closer; [| lra |].
  - apply (closer_pointwise_bounded G F L); auto using Req_le.
  - intros z i j.
    rewrite distances, <- Rmult_minus_distr_l, Rabs_mult, (Rabs_pos_eq L); lra.
Qed.
End Comparison.

Lemma lipschitz_image_closer {Z I} (G F : I -> Z -> R) L :
  lipschitz_image G F L ->
  forall z i j, Rabs (G i z - G j z) <= L * Rabs (F i z - F j z).
Proof. intros [phi [slope image]] z i j. rewrite !image. apply slope. Qed.

Lemma lipschitz_image_pointwise_bounded {Z I} (G F : I -> Z -> R) L :
  inhabited I -> pointwise_bounded F -> lipschitz_image G F L -> 0 <= L ->
  pointwise_bounded G.
Proof. eauto using closer_pointwise_bounded, lipschitz_image_closer. Qed.

Theorem contraction {Z I} (G F : I -> Z -> R) m (s : sample Z m) L :
  inhabited I -> pointwise_bounded F -> lipschitz_image G F L ->
  1 <= INR m -> 0 <= L ->
  emp_rad G s <= L * emp_rad F s.
Proof. auto using emp_rad_closer, lipschitz_image_closer. Qed.

Corollary contraction_rad {Z I} (G F : I -> Z -> R) m (D : law Z) L :
  inhabited I -> bounded_class F -> lipschitz_image G F L ->
  1 <= INR m -> 0 <= L ->
  rad D G m <= L * rad D F m.
Proof.
  intros nonempty bounded_F. pose proof (bounded_class_pointwise F bounded_F).
  intros. apply rad_le_scaled; auto using contraction.
  now apply (lipschitz_image_pointwise_bounded G F L).
Qed.

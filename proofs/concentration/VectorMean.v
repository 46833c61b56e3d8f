(** * The mean of bounded vectors

    The squared distance from the sample mean to the true one has a mean of at
    most [r^2 / m], since the cross terms cancel. One point moves the distance
    by at most [2 r / m], so McDiarmid's inequality applies. The dimension plays
    no part. *)

From Symbounds Require Export DefinitionsVectors Linear Hoeffding.

Section Vectors.
Context {Z : Type} {V : inner_product_space} (x : Z -> V).

Lemma inner_total w {m} (s : sample Z m) :
  inner w (vector_total x s) = total (fun z => inner w (x z)) s.
Proof.
  rewrite inner_symmetric.
  induction s as [| k z s IH]; cbn; [apply inner_origin |].
  rewrite inner_linear, IH, (inner_symmetric _ w). ring.
Qed.

Definition vector_gap centre {m} (s : sample Z m) : V :=
  add_multiple (-1) centre (vector_average x s).

Lemma inner_gap w centre {m} (s : sample Z m) :
  inner w (vector_gap centre s) = mean (fun z => inner w (x z)) s - inner w centre.
Proof.
  unfold vector_gap, vector_average, mean.
  rewrite inner_symmetric, !inner_linear, inner_origin.
  rewrite <- !(inner_symmetric _ w), inner_total. lra.
Qed.

Context (D : law Z) (centre : V) (r : R).
Hypothesis radius : vectors_within x r.

Let range w : in_range (fun z => inner w (x z)) (- (norm w * r)) (norm w * r).
Proof. intros z. apply cauchy_schwarz; [lra | apply radius]. Qed.

Lemma distance_differences m : 0 <= r ->
  bounded_differences (fun s : sample Z m => norm (vector_gap centre s))
                      (fun _ => 2 * r / INR m).
Proof.
  intros nonneg k z s inside. set (s' := replace_point k z s).
  assert (0 <= 2 * r / INR m) by (pose proof (inv_INR_nonneg m); nra).
  assert (near : forall a b : V,
    inner a a - inner a b <= norm a * (2 * r / INR m) ->
    norm a - norm b <= 2 * r / INR m).
  { intros a b. rewrite <- norm_square.
    pose proof (cauchy_schwarz a b _ _ (Rle_refl _) (Rle_refl _)).
    pose proof (norm_nonneg a). pose proof (norm_nonneg b). nra. }
  pose proof (fun w => mean_differences _ _ _ m (range w) k z s inside) as moved.
  apply Rabs_le_iff.
  split; [apply Ropp_le_cancel; rewrite Ropp_minus_distr, Ropp_involutive |];
    apply near; rewrite !inner_gap;
    [specialize (moved (vector_gap centre s)) |
     specialize (moved (vector_gap centre s'))];
    apply Rabs_le_iff in moved; fold s' in moved; lra.
Qed.

Hypothesis centred : is_mean_vector x D centre.

Let square {m} (s : sample Z m) := inner (vector_total x s) (vector_total x s).

Let kernel_bounded : bounded_class (fun z z' => inner (x z) (x z')).
Proof. exists (r * r). intros z z'. now apply cauchy_schwarz. Qed.

Let square_bounded m : bounded (fun s : sample Z m => square s).
Proof.
  apply (bounded_ext _ (fun s =>
    total (fun z => total (fun z' => inner (x z) (x z')) s) s)).
  - intros s. unfold square. rewrite inner_total. apply total_ext. intros z _.
    now rewrite inner_symmetric, inner_total.
  - apply bounded_total, bounded_class_of_pairs, bounded_total.
    destruct kernel_bounded as [M small]. now exists M.
Qed.

Let total_bounded w m :
  bounded (fun s : sample Z m => total (fun z => inner w (x z)) s).
Proof.
  apply bounded_total. exists (norm w * r). intros _. apply range.
Qed.

Lemma expect_inner_total w m :
  iid D m (fun s => total (fun z => inner w (x z)) s) = INR m * inner w centre.
Proof. now rewrite expect_total, centred by eauto using in_range_bounded. Qed.

Lemma expect_total_square_le m :
  iid D m (fun s => inner (vector_total x s) (vector_total x s))
  <= INR m * r ^ 2 + INR m * (INR m - 1) * inner centre centre.
Proof.
  induction m as [| m IH]; [cbn; rewrite inner_origin; lra |].
  rewrite iid_S, S_INR. set (before := _ + _) in IH.
  pose proof (in_range_bounded _ _ _ (range centre)) as scores.
  transitivity (D (fun z => 2 * INR m * inner centre (x z) + (r ^ 2 + before))).
  2: { rewrite expect_affine, centred by easy. unfold before. lra. }
  apply expect_mono.
  - apply bounded_expect. destruct (square_bounded (S m)) as [M small].
    exists M. intros z s. apply small.
  - auto using bounded_add, bounded_mul, bounded_const.
  - intros z. rewrite (expect_ext _ _ (fun s =>
      2 * total (fun z' => inner (x z) (x z')) s + (norm (x z) ^ 2 + square s))).
    2: { intros s. cbn [vector_total]. unfold square.
         rewrite inner_add_multiple, norm_square, <- inner_total. ring. }
    rewrite expect_linear, expect_add, expect_const, expect_inner_total
      by auto using bounded_add, bounded_const.
    rewrite (inner_symmetric _ centre). unfold square.
    pose proof (radius z). pose proof (norm_nonneg (x z)). nra.
Qed.

Lemma expect_distance_le m : 1 <= INR m -> 0 <= r ->
  iid D m (fun s => norm (vector_gap centre s)) <= r / sqrt (INR m).
Proof.
  intros size nonneg.
  rewrite expect_le_sqrt
    by now apply (bounded_differences_bounded _ _ (distance_differences m nonneg)).
  rewrite <- (sqrt_pow2 r), <- sqrt_div_alt by lra. apply sqrt_le_1_alt.
  rewrite (expect_ext _ _ (fun s => / INR m ^ 2 * square s
    + (- 2 / INR m * total (fun z => inner centre (x z)) s + inner centre centre))).
  2: { intros s. unfold vector_gap, vector_average, square.
       rewrite norm_square, !inner_add_multiple.
       rewrite (inner_symmetric _ centre (add_multiple _ _ _)).
       rewrite inner_linear, !(inner_symmetric _ (vector_total x s) (origin V)).
       rewrite !inner_origin, <- inner_total.
       rewrite (inner_symmetric _ centre (vector_total x s)).
       field. lra. }
  rewrite expect_linear, expect_affine, expect_inner_total
    by auto using bounded_add, bounded_mul, bounded_const.
  pose proof (expect_total_square_le m) as small.
  apply (Rmult_le_compat_l (/ INR m ^ 2)) in small;
    [| apply Rlt_le, Rinv_0_lt_compat; nra].
  eapply Rle_trans; [apply Rplus_le_compat_r, small |].
  transitivity ((r ^ 2 - inner centre centre) / INR m); [right; field; lra |].
  apply div_INR_le. pose proof (inner_nonneg V centre). lra.
Qed.

Theorem vector_mean m delta : 1 <= INR m -> 0 < delta -> delta < 1 -> 0 < r ->
  with_confidence (iid D m) delta (fun s =>
    vector_distance (vector_average x s) centre
    <= r / sqrt (INR m) + r * sqrt (2 * ln (1 / delta) / INR m)).
Proof.
  intros size **. replace (2 * ln (1 / delta) / INR m)
    with (2 ^ 2 * (ln (1 / delta) / (2 * INR m))) by (field; lra).
  rewrite sqrt_mult_alt, sqrt_pow2 by lra. eapply with_confidence_mono.
  - apply (mcdiarmid_confidence D m _ (2 * r) delta
             (distance_differences m ltac:(lra))); lra.
  - intros s. pose proof (expect_distance_le m size ltac:(lra)).
    unfold vector_distance, vector_gap in *. lra.
Qed.
End Vectors.

(** * Maurer's contraction lemma for vectors

    The proof is that of Contraction.v, one point at a time. For a pair of
    members, Khintchine's inequality turns the distance between their vectors
    into the mean of a signed sum, with a new sign for each coordinate.

    If the vector is a parameter that does not depend on the example, the signs
    of each coordinate add up. The sum has a mean square length of [n m], which
    bounds the complexity of a Lipschitz class with no logarithm. *)

From Symbounds Require Export Khintchine Symmetrization.

Lemma signed_sum_sub a b {n} (t : sample bool n) :
  signed_sum (fun k => a k - b k) t = signed_sum a t - signed_sum b t.
Proof. unfold signed_sum. induction t; cbn; lra. Qed.

Lemma signed_sums_bounded {I} (h : I -> nat -> R) n :
  (forall k, (k < n)%nat -> bounded (fun i => h i k)) ->
  bounded_class (fun (t : sample bool n) i => signed_sum (h i) t).
Proof.
  induction n as [| n IH]; intros each.
  { exists 0. intros t i. rewrite (sample_0 t). cbn. lra. }
  destruct IH as [B earlier], (each n) as [C last]; auto.
  exists (C + B). intros t i. rewrite (sample_S t).
  generalize (earlier (older t) i) (last i). unfold signed_sum.
  destruct (newest t); cbn; lra.
Qed.

Lemma one_vector_le {I} (u g : I -> R) (h : I -> nat -> R) n K :
  inhabited I -> bounded u -> 0 <= K ->
  (forall k, (k < n)%nat -> bounded (fun i => h i k)) ->
  (forall i j, Rabs (g i - g j) <= K * norm_distance (l2_norm n) (h i) (h j)) ->
  sup (fun i => u i + g i) + sup (fun i => u i - g i)
  <= 2 * signs n (fun t =>
           sup (fun i => u i + sqrt 2 * K * signed_sum (h i) t)).
Proof.
  intros nonempty bounded_u nonneg sums%signed_sums_bounded closer.
  set (c := sqrt 2 * K). set (top t := sup (fun i => _ + c * signed_sum _ t)).
  assert (below : forall t i, u i + c * signed_sum (h i) t <= top t).
  { intros t i. apply (le_sup (fun i => u i + c * signed_sum (h i) t)).
    apply bounded_add, bounded_mul; try routine.
    destruct sums as [B ?]. now exists B. }
  apply sup_add_sup_le; [easy .. |]. intros i j.
  transitivity (signs n (fun t =>
    c * Rabs (signed_sum (fun k => h i k - h j k) t) + (u i + u j))).
  - rewrite expect_affine by boundedness.
    generalize (khintchine (fun k => h i k - h j k) n) (closer i j).
    rewrite Rabs_le_iff. unfold norm_distance, c. nra.
  - transitivity (signs n (fun t => top t + top (opposite t))).
    + apply expect_mono; try boundedness. intros t.
      generalize (below t i) (below t j)
                 (below (opposite t) i) (below (opposite t) j).
      rewrite signed_sum_sub, !signed_sum_opposite. split_Rabs; lra.
    + rewrite expect_add, signs_opposite by boundedness. lra.
Qed.

Section Vectors.
Context {Z I : Type} (G : I -> Z -> R) (H : I -> Z -> nat -> R) (n : nat).

Let sums {m} (s : sample Z m) sigma i := vector_signed_total n (H i) s sigma.

Let sums_bounded {m} (s : sample Z m) :
  coordinates_bounded H n -> bounded_class (sums s).
Proof.
  intros each. induction s as [| k z s [B earlier]].
  { exists 0. intros. cbn. lra. }
  destruct (signed_sums_bounded (fun i => H i z) n) as [C last].
  { intros j inside. now apply each. }
  exists (C + B). intros sigma i.
  generalize (earlier (older sigma) i) (last (newest sigma) i).
  unfold sums, signed_sum. cbn. lra.
Qed.

Lemma vector_image_pointwise_bounded K :
  inhabited I -> coordinates_bounded H n -> vector_lipschitz_image H n G K ->
  pointwise_bounded G.
Proof.
  intros [j] each closer z.
  assert (reach : bounded (fun i =>
                    K * norm_distance (l2_norm n) (H i z) (H j z))).
  { apply bounded_mul, bounded_sqrt; [boundedness |]. clear - each.
    unfold dot, coordinates_bounded in *. induction n as [| k IH]; cbn;
      [boundedness |].
    apply bounded_add; [| auto].
    pose proof (each k (le_n _) z : bounded (fun i => H i z k)).
    apply bounded_mul; now apply bounded_add, bounded_const. }
  destruct reach as [B range].
  apply (in_range_bounded _ (G j z - B) (G j z + B)). intros i.
  generalize (range i) (closer z i j). rewrite Rabs_le_iff. lra.
Qed.

Let with_offset_le K {m} (s : sample Z m) :
  inhabited I -> coordinates_bounded H n -> vector_lipschitz_image H n G K ->
  0 <= K -> forall u, bounded u ->
  signs m (fun sigma => sup (fun i => u i + signed_total (G i) s sigma))
  <= iid (signs n) m (fun sigma =>
       sup (fun i => u i + sqrt 2 * K * sums s sigma i)).
Proof.
  intros nonempty each closer nonneg.
  pose proof (vector_image_pointwise_bounded K nonempty each closer).
  set (c := sqrt 2 * K). induction s as [| k z s IH]; intros u bounded_u.
  { right. apply sup_ext. intros i. cbn. ring. }
  pose proof (sums_bounded s each). pose proof (sums_bounded (z ::: s) each).
  rewrite signs_S, iid_S, signs_commute by boundedness.
  transitivity (iid (signs n) k (fun sigma =>
    (sup (fun i => u i + G i z + c * sums s sigma i)
     + sup (fun i => u i - G i z + c * sums s sigma i)) / 2)).
  - rewrite expect_div, expect_add by boundedness.
    apply Rmult_le_compat_r; [lra |]. apply Rplus_le_compat;
      rewrite <- IH by boundedness; right; apply expect_ext; intros sigma;
      apply sup_ext; intros i; cbn; ring.
  - apply expect_mono; try boundedness. intros sigma. apply div_le_iff; [lra |].
    etransitivity; [| etransitivity].
    2: apply (one_vector_le (fun i => u i + c * sums s sigma i)
                (fun i => G i z) (fun i => H i z) n K); auto.
    + right. f_equal; apply sup_ext; intros; ring.
    + boundedness.
    + intros j inside. now apply each.
    + right. rewrite Rmult_comm. f_equal. apply expect_ext. intros t.
      apply sup_ext. intros i. unfold sums, signed_sum, c. cbn. ring.
Qed.

Theorem vector_contraction m (s : sample Z m) K :
  inhabited I -> coordinates_bounded H n -> vector_lipschitz_image H n G K ->
  1 <= INR m -> 0 <= K ->
  emp_rad G s <= sqrt 2 * K * vector_rad H n s.
Proof.
  intros nonempty each closer _ nonneg. pose proof (sums_bounded s each).
  change (vector_rad H n s)
    with (iid (signs n) m (fun sigma => sup (fun i => sums s sigma i))
          * / INR m).
  rewrite <- Rmult_assoc, <- expect_scale by boundedness. apply div_INR_le.
  etransitivity; [| etransitivity].
  2: apply (with_offset_le K s) with (u := fun _ => 0); routine.
  all: right; apply expect_ext; intros sigma.
  - apply sup_ext. intros. ring.
  - rewrite <- (Rplus_0_r (_ * sup _)), <- sup_affine;
      [apply sup_ext; intros; ring | easy | boundedness |].
    auto using Rmult_le_pos, sqrt_pos.
Qed.
End Vectors.

(** ** Classes that are Lipschitz in a parameter *)

Section Parameters.
Let sign_at k {n} (t : sample bool n) := sign (point_number k true t).

Let signed_sum_dot a {n} (t : sample bool n) :
  signed_sum a t = dot n a (fun k => sign_at k t).
Proof.
  unfold signed_sum, dot, sign_at. induction t as [| n b t IH]; [easy |]. cbn.
  rewrite Nat.eqb_refl, IH. f_equal; [ring |]. apply sum_below_ext.
  intros k ?. destruct (Nat.eqb_spec k n); [lia | easy].
Qed.

Let sign_at_centred k n : (k < n)%nat -> signs n (sign_at k) = 0.
Proof.
  unfold sign_at. induction n as [| n IH]; intros inside; [lia |].
  rewrite signs_S. cbn [point_number]. destruct (Nat.eqb_spec k n).
  - rewrite !expect_const. cbn. lra.
  - rewrite IH; [lra | lia].
Qed.

Let sign_total_square k n m : (k < n)%nat ->
  iid (signs n) m (fun sigma =>
    total (sign_at k) sigma * total (sign_at k) sigma) <= INR m.
Proof.
  intros inside%sign_at_centred.
  assert (moments : variance_at_most (signs n) (sign_at k) 1).
  { apply expect_le; [boundedness |]. intros t. rewrite inside. unfold sign_at.
    destruct point_number; cbn; lra. }
  apply bounded_mean_and_variance,
    (total_mean_and_variance _ _ _ _ m) in moments;
    [| boundedness].
  etransitivity; [apply (moments 0) | rewrite inside; lra].
  - unfold sign_at. boundedness.
  - intros. lra.
Qed.

Lemma parameter_vector_rad {Z I} (theta : I -> nat -> R) n Lambda {m}
    (s : sample Z m) :
  inhabited I -> (forall i, l2_norm n (theta i) <= Lambda) -> 0 <= Lambda ->
  vector_rad (fun i _ => theta i) n s <= Lambda * sqrt (INR n * INR m) / INR m.
Proof.
  intros nonempty short nonneg. apply div_INR_le.
  set (T (sigma : sample (sample bool n) m) k := total (sign_at k) sigma).
  assert (sums : forall i sigma,
    vector_signed_total n (fun _ => theta i) s sigma
    = dot n (theta i) (T sigma)).
  { intros i. unfold T, dot. clear - signed_sum_dot.
    induction s as [| k z s IH]; intros sigma.
    - rewrite (sample_0 sigma), sum_below_zero; intros; cbn; ring.
    - rewrite (sample_S sigma). cbn. fold (signed_sum (theta i) (newest sigma)).
      rewrite IH, signed_sum_dot. unfold dot. rewrite <- sum_below_add.
      apply sum_below_ext. intros. ring. }
  assert (squares : bounded_class (fun k sigma => T sigma k * T sigma k))
    by (unfold T, sign_at; boundedness).
  assert (lengths : bounded (fun sigma => l2_norm n (T sigma))).
  { apply bounded_sqrt. destruct squares as [B range]. exists (INR n * B).
    intros sigma. rewrite Ropp_mult_distr_r, <- !sum_below_const.
    split; apply sum_below_mono; intros; apply range. }
  transitivity (Lambda * iid (signs n) m (fun sigma => l2_norm n (T sigma))).
  - rewrite <- expect_scale by easy. apply expect_mono.
    + apply bounded_sup. destruct lengths as [B range]. exists (Lambda * B).
      intros sigma i. rewrite sums. apply Rabs_le_iff. rewrite dot_le_l2.
      apply Rmult_le_compat; auto using l2_norm_nonneg. apply range.
    + now apply bounded_mul; [apply bounded_const |].
    + intros sigma. apply sup_le; [easy |]. intros i.
      rewrite sums, Rle_abs, dot_le_l2 at 1.
      auto using Rmult_le_compat_r, l2_norm_nonneg.
  - apply Rmult_le_compat_l; [easy |]. rewrite expect_le_sqrt by easy.
    apply sqrt_le_1_alt.
    rewrite (expect_ext _ _ _ (fun sigma => l2_norm_square n (T sigma))).
    unfold dot. rewrite (expect_sum_below _ n _ squares), <- sum_below_const.
    apply sum_below_mono. intros k. apply sign_total_square.
Qed.
End Parameters.

Lemma vector_rad_nonneg {Z I} (H : I -> Z -> nat -> R) n {m} (s : sample Z m) :
  inhabited I -> coordinates_bounded H n -> 0 <= vector_rad H n s.
Proof.
  intros nonempty each.
  destruct m; [unfold vector_rad, Rdiv; cbn [INR]; rewrite Rinv_0; lra |].
  pose proof Rlt_sqrt2_0. enough (0 <= sqrt 2 * 1 * vector_rad H n s) by nra.
  rewrite <- (vector_contraction (fun _ _ => 0) H n _ s 1); try routine.
  - apply emp_rad_nonneg; routine.
  - intros z i j. rewrite Rminus_0_r, Rabs_R0, Rmult_1_l. apply sqrt_pos.
  - apply (le_INR 1). lia.
Qed.

Lemma parameters_bounded {Z I} (theta : I -> nat -> R) n Lambda :
  (forall i, l2_norm n (theta i) <= Lambda) ->
  coordinates_bounded (fun i (_ : Z) => theta i) n.
Proof.
  intros short k inside z. exists Lambda. intros i. apply Rabs_le_iff.
  rewrite <- (short i). apply le_sqrt.
  replace (Rabs _ ^ 2) with (theta i k * theta i k) by (split_Rabs; lra).
  apply (le_sum_below n (fun k => theta i k * theta i k)); [intros; nra | easy].
Qed.

Theorem lipschitz_rademacher {Z I} (F : I -> Z -> R) m (s : sample Z m)
    K Lambda n :
  inhabited I -> lipschitz_class F K Lambda n ->
  1 <= INR m -> 0 <= K -> 0 <= Lambda -> 1 <= INR n ->
  emp_rad F s <= K * Lambda * sqrt (2 * INR n / INR m).
Proof.
  intros nonempty (theta & short & closer) size ? ? ?.
  rewrite (vector_contraction F (fun i _ => theta i) n m s K); try easy.
  - etransitivity; [apply Rmult_le_compat_l |].
    + auto using Rmult_le_pos, sqrt_pos.
    + now apply (parameter_vector_rad theta n Lambda).
    + assert (0 < sqrt (INR m)) by (apply sqrt_lt_R0; lra).
      rewrite sqrt_div_alt, !sqrt_mult_alt by lra.
      rewrite <- (sqrt_sqrt (INR m)) at 2 by lra. right. field. lra.
  - now apply (parameters_bounded theta n Lambda).
Qed.

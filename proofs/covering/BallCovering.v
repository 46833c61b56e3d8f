(** * The volumetric bound, without volumes

    At most [(1 + 2r/u)^n] points of a ball of radius [r] in R^n are more than
    [u] apart from each other.

    Let there be [N] of them, and put [c = 1 + 2r/u]. Stretch any such packing
    by [c], and replace each of its points by a copy of ours. That is again a
    packing, with [N] times the points. After [j] rounds there are [N^j] points
    within a radius of about [c^j]. A grid has room for a constant times
    [c^(n j)] of them, so [N <= c^n].

    That needs a norm that is equivalent to the L1 norm. Any norm is, once a
    small multiple of the L1 norm is added; let the multiple go to 0. *)

From Symbounds Require Export Covers Norms.

(** ** The grid *)

Lemma grid_bound h low (cells n : nat) (l : list (nat -> R)) :
  (forall p k, In p l -> (k < n)%nat -> low <= p k < low + INR cells * h) ->
  pairwise (fun p q => exists k, (k < n)%nat /\ h <= Rabs (p k - q k)) l ->
  (length l <= cells ^ n)%nat.
Proof.
  revert l. induction n as [| n IH]; intros l inside apart.
  { destruct l as [| p [| q l]]; cbn; try lia.
    destruct (proj1 apart q) as (k & ? & _); [now left | lia]. }
  assert (last : forall p, In p l -> p n < low + INR cells * h)
    by (intros; apply inside; auto).
  cbn [Nat.pow]. revert l inside apart last. generalize cells at 2 3 as slabs.
  induction slabs as [| j IHj]; intros l inside apart last.
  { destruct l as [| p l]; [easy |].
    generalize (last p (in_eq _ _)) (inside p n (in_eq _ _) (le_n _)). cbn.
    lra. }
  destruct (pairwise_split _ (fun p => p n < low + INR j * h) l apart)
    as (under & slab & -> & apart_under & apart_slab & is_under & is_slab).
  assert (length under <= j * cells ^ n)%nat.
  { apply IHj; [intros p k [? _]%is_under; auto | easy | apply is_under]. }
  enough (length slab <= cells ^ n)%nat by lia.
  apply IH; [intros p k [? _]%is_slab ?; auto |].
  apply (pairwise_mono _ _ _ apart_slab).
  intros p q [?%last ?]%is_slab [?%last ?]%is_slab (k & ? & far).
  exists k. split; [| easy]. destruct (Nat.eq_dec k n) as [-> |]; [| lia].
  rewrite S_INR in *. split_Rabs; lra.
Qed.

Lemma le_of_powers x y C :
  0 < y -> (forall j, x ^ j <= C * y ^ j) -> x <= y.
Proof.
  intros positive powers. apply Rnot_lt_le. intros larger.
  assert (gain : 0 < x / y - 1)
    by (enough (1 < x / y) by lra; apply lt_div_iff; lra).
  destruct (INR_unbounded (C / (x / y - 1))) as [j large%div_lt_iff]; [| easy].
  pose proof (poly j _ gain) as grows. specialize (powers j).
  replace x with ((1 + (x / y - 1)) * y) in powers by (field; lra).
  rewrite Rpow_mult_distr in powers. pose proof (pow_lt y j positive). nra.
Qed.

(** ** Stretching *)

Section Norm.
Context (n : nat) (size : (nat -> R) -> R) (K : R).
Hypotheses (triangle : is_norm n size) (K_positive : 0 < K).
Hypothesis above_coordinates :
  forall x k, (k < n)%nat -> Rabs (x k) <= K * size x.
Hypothesis below_coordinates : forall x, size x <= K * l1_norm n x.

Let large_coordinate x u : 0 < u < size x ->
  exists k, (k < n)%nat /\ u / (K * (INR n + 1)) <= Rabs (x k).
Proof.
  intros [positive far]. apply NNPP. intros none. pose proof (pos_INR n).
  set (h := u / _) in none. assert (0 < h) by (apply Rdiv_lt_0_compat; nra).
  assert (u = K * (INR n + 1) * h) by (unfold h; field; lra).
  assert (l1_norm n x <= INR n * h).
  { rewrite <- sum_below_const. apply sum_below_mono. intros k inside.
    apply Rlt_le, Rnot_le_lt. eauto. }
  specialize (below_coordinates x). nra.
Qed.

Definition packing r u l :=
  (forall p, In p l -> size p <= r) /\
  pairwise (fun p q => u < size (fun k => p k - q k)) l.

Context (r u : R) (l : list (nat -> R)).
Hypotheses (nonneg : 0 <= r) (positive : 0 < u) (packed : packing r u l).
Let c := 1 + 2 * r / u.

Let c_large : 1 <= c.
Proof. enough (0 <= 2 * r / u) by (unfold c; lra). apply div_nonneg; lra. Qed.

Let c_times : c * u = u + 2 * r.
Proof. unfold c. field. lra. Qed.

Lemma stretched r' l' : packing r' u l' ->
  exists l'', length l'' = (length l' * length l)%nat /\
    packing (c * r' + r) u l''.
Proof.
  destruct packed as [small apart]. intros [small' apart'].
  set (copy (p : nat -> R) := map (fun q k => c * p k + q k) l).
  exists (flat_map copy l'). repeat split.
  - clear. induction l'; cbn; [easy |]. unfold copy at 1.
    rewrite app_length, map_length. lia.
  - intros w (p & ?%small' & (q & <- & ?%small)%in_map_iff)%in_flat_map.
    rewrite (triangle c 1 p q), Rabs_R1, Rabs_pos_eq by (intros; lra). nra.
  - clear small'. induction l' as [| p l' IH]; [easy |].
    destruct apart' as [first rest].
    apply pairwise_app; [| now apply IH |].
    + apply pairwise_map, (pairwise_mono _ _ _ apart). intros q q' _ _ far.
      replace (fun k => _) with (fun k => q k - q' k); [easy |].
      extensionality k. ring.
    + intros a b (q & <- & ?%small)%in_map_iff
        (p' & far%first & (q' & <- & ?%small)%in_map_iff)%in_flat_map.
      set (w k := c * p k + q k - (c * p' k + q' k)).
      assert (short : size (fun k => q' k - q k)
                      <= Rabs 1 * size q' + Rabs (-1) * size q)
        by (apply triangle; intros; ring).
      assert (long : size (fun k => p k - p' k)
        <= Rabs (/ c) * size w + Rabs (/ c) * size (fun k => q' k - q k))
        by (apply triangle; intros; unfold w; field; lra).
      rewrite Rabs_R1, Rabs_left in short by lra.
      rewrite Rabs_pos_eq in long by (left; apply Rinv_0_lt_compat; lra).
      assert (sum : u < (size w + size (fun k => q' k - q k)) / c) by lra.
      apply lt_div_iff in sum; lra.
Qed.

Lemma stretched_often j :
  exists l', length l' = (length l ^ j)%nat /\
    packing (u / 2 * (c ^ j - 1)) u l'.
Proof.
  induction j as [| j (l' & count & (l'' & count' & packed')%stretched)].
  - exists ((fun _ => 0) :: nil). repeat split; try easy. intros p [<- | []].
    rewrite (triangle 0 0 (fun _ => 0) (fun _ => 0)), Rabs_R0 by (intros; ring).
    cbn. lra.
  - exists l''. split; [cbn; lia |].
    replace (u / 2 * (c ^ S j - 1)) with (c * (u / 2 * (c ^ j - 1)) + r);
      [easy |].
    cbn. lra.
Qed.

Lemma equivalent_norm_packing : INR (length l) <= (1 + 2 * r / u) ^ n.
Proof.
  set (K' := K * (INR n + 1)). pose proof (pos_INR n).
  assert (0 < K') by (unfold K'; nra). assert (0 < K * K') by nra.
  fold c. apply (le_of_powers _ _ ((K * K' + 1) ^ n)); [apply pow_lt; lra |].
  intros j. destruct (stretched_often j) as (l' & count & small & apart).
  pose proof (pow_R1_Rle c j c_large).
  assert (exists cells, K * K' * c ^ j < INR cells <= K * K' * c ^ j + 1)
    as (cells & enough_cells & few_cells).
  { destruct (archimed (K * K' * c ^ j)).
    exists (Z.to_nat (up (K * K' * c ^ j))).
    rewrite INR_IZR_INZ, Znat.Z2Nat.id; [lra | apply le_IZR; nra]. }
  transitivity (INR cells ^ n).
  - rewrite <- !pow_INR, <- count.
    apply le_INR, (grid_bound (u / K') (- (K * (u / 2 * c ^ j)))).
    + intros p k ?%small inside%(above_coordinates p).
      assert (K * (u * c ^ j) < INR cells * (u / K')).
      { replace (K * (u * c ^ j)) with (K * K' * c ^ j * (u / K'))
          by (field; lra).
        apply Rmult_lt_compat_r; [now apply Rdiv_lt_0_compat | easy]. }
      assert (close : Rabs (p k) <= K * (u / 2 * c ^ j)) by nra.
      apply Rabs_le_iff in close. lra.
    + apply (pairwise_mono _ _ _ apart). intros p q _ _ far.
      now apply (large_coordinate (fun k => p k - q k)).
  - rewrite <- pow_mult, Nat.mul_comm, pow_mult, <- Rpow_mult_distr.
    apply pow_incr. split; [apply pos_INR | lra].
Qed.
End Norm.

(** ** Any norm *)

Lemma ball_packing n size r u l : is_norm n size -> 0 <= r -> 0 < u ->
  packing size r u l -> INR (length l) <= (1 + 2 * r / u) ^ n.
Proof.
  intros normed nonneg positive [small apart].
  destruct (norm_below_l1 n size normed) as (C & C_nonneg & below).
  set (M := list_total (l1_norm n) l).
  assert (0 <= M) by apply list_total_nonneg, l1_norm_nonneg.
  set (bound x := (1 + 2 * (r - x * M) / u) ^ n).
  replace (_ ^ n) with (bound 0) by (unfold bound; f_equal; lra).
  eapply (le_at_limit bound _ (-1)); [| lra |].
  { apply (derivable_pt_lim_comp (fun x => 1 + 2 * (r - x * M) / u)
             (fun y => y ^ n)); [differentiate;
               lra | apply derivable_pt_lim_pow]. }
  intros x inside. assert (0 < / - x) by (apply Rinv_0_lt_compat; lra).
  apply (equivalent_norm_packing n (fun w => size w - x * l1_norm n w)
           (C + 1 + / - x)); try nra.
  - intros a b v v' w sum.
    generalize (normed a b v v' w sum) (l1_is_norm n a b v v' w sum). nra.
  - intros w k coordinate.
    pose proof (le_sum_below n (fun k => Rabs (w k)) k (fun _ => Rabs_pos _)
                  coordinate : _ <= l1_norm n w).
    pose proof (is_norm_nonneg n size w normed).
    pose proof (l1_norm_nonneg n w).
    assert (/ - x * (- x * l1_norm n w) = l1_norm n w) by (field; lra).
    assert (0 <= - x * l1_norm n w) by nra. nra.
  - intros w. generalize (below w) (l1_norm_nonneg n w). nra.
  - split.
    + intros p listed. specialize (small p listed).
      pose proof (le_list_total _ l p (l1_norm_nonneg n) listed : _ <= M). nra.
    + apply (pairwise_mono _ _ _ apart). intros p q _ _ far.
      pose proof (l1_norm_nonneg n (fun k => p k - q k)). nra.
Qed.

Section Ball.
Context {I : Type} (n : nat) (size : (nat -> R) -> R) (p : I -> nat -> R).

Lemma ball_covering_at_most r u :
  is_norm n size -> in_ball (norm_distance size) p r -> 0 <= r -> 0 < u ->
  covered_inside (norm_distance size) p u ((1 + 2 * r / u) ^ n).
Proof.
  intros normed [c near] nonneg positive.
  apply packing_covering_at_most; [now apply (norm_pseudometric n) | | lra].
  intros l apart. rewrite <- (map_length (fun i k => p i k - c k)).
  apply (ball_packing n size); [easy .. | split].
  - intros q (i & <- & _)%in_map_iff. apply near.
  - apply pairwise_map, (pairwise_mono _ _ _ apart). intros i j _ _ far.
    replace (fun k => _) with (fun k => p i k - p j k); [easy |].
    extensionality k. ring.
Qed.
End Ball.

Lemma ball_subset_covered {I} (d : I -> I -> R) n r u :
  ball_subset d n r -> 0 <= r -> 0 < u ->
  covered d (fun i => i) u ((1 + 2 * r / u) ^ n).
Proof.
  intros (size & p & normed & ball & same) ? ?.
  destruct (ball_covering_at_most n size p r u) as (l & few & covers); try easy.
  exists l. split; [easy |]. intros i. destruct (covers i) as (j & ? & ?).
  exists j. now rewrite same.
Qed.

Theorem ball_covering {I} (d : I -> I -> R) n r u :
  ball_subset d n r -> 0 <= r -> 0 < u ->
  covering_number d u <= Rpower (1 + 2 * r / u) (INR n).
Proof.
  intros. pose proof (div_nonneg (2 * r) u). rewrite Rpower_pow by lra.
  now apply covering_number_le, ball_subset_covered.
Qed.

(** ** A cover of the parameters gives one of the class *)

Lemma lipschitz_uniformly_covered {Z I} (F : I -> Z -> R) K Lambda n u :
  lipschitz_class F K Lambda n -> 0 < K -> 0 <= Lambda -> 0 < u ->
  uniformly_covered F u ((1 + 2 * K * Lambda / u) ^ n).
Proof.
  intros (theta & short & slope) ? ? ?.
  destruct (ball_covering_at_most n (l2_norm n) theta Lambda (u / K))
    as (l & few & covers); auto using l2_is_norm, Rdiv_lt_0_compat.
  - exists (fun _ => 0). intros i. rewrite <- (short i). right.
    unfold norm_distance. f_equal. extensionality k. ring.
  - exists l. split; [rewrite few; right; f_equal; field; lra |]. intros i.
    destruct (covers i) as (j & ? & near%le_div_iff); [| easy]. exists j.
    split; [easy |]. intros z. specialize (slope z i j). lra.
Qed.

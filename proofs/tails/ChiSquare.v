(** * Means of Gaussian squares, and the Johnson-Lindenstrauss lemma

    Chernoff's method at [1 - 2 t = 1 / x] bounds the chance that the mean
    reaches [x], on either side of 1, by [exp (- m (x - 1 - ln x) / 2)].

    A projected squared distance is such a mean, times the true one. The upper
    tail is the heavier, and there are two tails for each pair of points. *)

From Symbounds Require Export ChernoffMethod ElementaryBounds Linear.

Section Squares.
Context {Z : Type} (D : law Z) (X : Z -> R) (m : nat).

Lemma Pr_squares_le x (A : sample Z m -> Prop) :
  gaussian_square D X -> 1 <= INR m -> 0 < x ->
  (forall s, A s -> 0 <= (x - 1) * (mean (fun z => X z ^ 2) s - x)) ->
  Pr (iid D m) A <= exp (- INR m * (x - 1 - ln x) / 2).
Proof.
  intros gaussian size positive beyond. set (t := (1 - / x) / 2).
  pose proof (Rinv_0_lt_compat x positive).
  assert (mgf : log_mgf_at_most D (fun z => X z ^ 2) 0 t (ln x / 2)).
  { apply (mean_at_most_mono _ _ _ (gaussian t ltac:(unfold t; lra))).
    - intros z. apply exp_le. lra.
    - replace (1 - 2 * t) with (exp (- (ln x / 2)) * exp (- (ln x / 2))).
      + rewrite sqrt_square, <- exp_Ropp by apply exp_nonneg. apply exp_le. lra.
      + unfold t. rewrite <- exp_plus. rewrite <- (exp_ln x) at 3 by easy.
        rewrite <- exp_Ropp. replace (_ + _) with (- ln x); lra. }
  rewrite (Pr_mean_le_exp m (t * x) _ mgf size).
  - apply exp_le. right. unfold t. field. lra.
  - intros s ?%beyond. replace t with ((x - 1) * / x / 2)
      by (unfold t; field; lra).
    nra.
Qed.

Theorem chi_square_upper epsilon :
  gaussian_square D X -> 1 <= INR m -> 0 <= epsilon ->
  Pr (iid D m) (fun s => mean (fun z => X z ^ 2) s - 1 >= epsilon)
  <= exp (- INR m * (epsilon - ln (1 + epsilon)) / 2).
Proof.
  intros. rewrite (Pr_squares_le (1 + epsilon)); try (easy || (intros; nra)).
  apply exp_le. lra.
Qed.

Theorem chi_square_lower epsilon :
  gaussian_square D X -> 1 <= INR m -> 0 <= epsilon -> epsilon < 1 ->
  Pr (iid D m) (fun s => 1 - mean (fun z => X z ^ 2) s >= epsilon)
  <= exp (- INR m * (- epsilon - ln (1 - epsilon)) / 2).
Proof.
  intros. rewrite (Pr_squares_le (1 - epsilon)); try (easy || (intros; nra)).
  apply exp_le. lra.
Qed.

Lemma chi_square_two_sided epsilon :
  gaussian_square D X -> 1 <= INR m -> 0 <= epsilon < 1 ->
  Pr (iid D m) (fun s => Rabs (mean (fun z => X z ^ 2) s - 1) >= epsilon)
  <= 2 * exp (- INR m * (epsilon - ln (1 + epsilon)) / 2).
Proof.
  intros gaussian size [nonneg small]. apply Pr_abs_le.
  - rewrite <- chi_square_upper by easy. apply Pr_mono. intros. lra.
  - etransitivity; [| etransitivity; [now apply (chi_square_lower epsilon) |]].
    { apply Pr_mono. intros. lra. }
    assert (ratio : 0 <= 2 * epsilon / (1 - epsilon))
      by (apply div_nonneg; lra).
    apply ln_1_plus_ge in ratio.
    replace (1 + _) with ((1 + epsilon) / (1 - epsilon)) in ratio
      by (field; lra).
    replace (_ / (2 + _)) with (2 * epsilon) in ratio by (field; lra).
    rewrite ln_div in ratio by lra. apply exp_le. nra.
Qed.
End Squares.

(** A union over the unordered pairs of a list. *)
Lemma Pr_some_pair_le {Z I} (D : law Z) (A : I -> I -> Z -> Prop) p l :
  (forall i z, ~ A i i z) -> (forall i j z, A i j z -> A j i z) ->
  (forall i j, Pr D (A i j) <= 2 * p) ->
  Pr D (fun z => exists i j, In i l /\ In j l /\ A i j z)
  <= INR (length l) * (INR (length l) - 1) * p.
Proof.
  intros irreflexive symmetric rare. induction l as [| k l IH].
  { rewrite Pr_impossible; [cbn; lra | now intros z (i & j & [] & _)]. }
  transitivity (Pr D (fun z => (exists j, In j l /\ A k j z) \/
                               exists i j, In i l /\ In j l /\ A i j z)).
  - apply Pr_mono. intros z (i & j & [<- | ?] & [<- | ?] & bad); eauto 7.
    now apply irreflexive in bad.
  - rewrite Pr_or_le. cbn [length]. rewrite S_INR.
    pose proof (Pr_exists_le D (A k) _ l (fun j _ => rare k j)). lra.
Qed.

Section Distances.
Context {V : inner_product_space}.
Implicit Types u v w : V.

Lemma vector_distance_square u v :
  vector_distance u v ^ 2 = inner u u - 2 * inner u v + inner v v.
Proof.
  unfold vector_distance.
  rewrite norm_square, inner_add_multiple, (inner_symmetric _ v u). ring.
Qed.

Lemma inner_gap_le w u v :
  Rabs (inner w u - inner w v) <= norm w * vector_distance u v.
Proof.
  pose proof (cauchy_schwarz w (add_multiple (-1) v u) _ _
                (Rle_refl _) (Rle_refl _)) as angle.
  rewrite inner_symmetric, inner_linear, !(inner_symmetric _ _ w) in angle.
  apply Rabs_le_iff. unfold vector_distance. lra.
Qed.
End Distances.

Section Projection.
Context {Z I : Type} {V : inner_product_space}.
Context (D : law Z) (row : Z -> V) (p : I -> V) (n : nat) (epsilon : R).

Let distorted i j (s : sample Z n) :=
  epsilon * vector_distance (p i) (p j) ^ 2
  < Rabs (projected_square row p i j s - vector_distance (p i) (p j) ^ 2).

Let same_point_kept i j s :
  vector_distance (p i) (p j) = 0 -> ~ distorted i j s.
Proof.
  intros same. unfold distorted, projected_square, mean.
  rewrite (total_ext _ (fun _ => 0)), total_const, same; [split_Rabs; lra |].
  intros z _. generalize (inner_gap_le (row z) (p i) (p j)).
  rewrite same, Rabs_le_iff. unfold projected_gap. nra.
Qed.

Let rarely_distorted i j :
  gaussian_rows row p D -> 1 <= INR n -> 0 <= epsilon < 1 ->
  Pr (iid D n) (distorted i j)
  <= 2 * exp (- INR n * (epsilon - ln (1 + epsilon)) / 2).
Proof.
  intros gaussian size range. set (d := vector_distance (p i) (p j)).
  destruct (norm_nonneg _ : 0 <= d) as [apart | same].
  2: { rewrite Pr_impossible by auto. apply Rmult_le_pos, exp_nonneg. lra. }
  rewrite <- (chi_square_two_sided D _ n epsilon (gaussian i j apart)) by easy.
  apply Pr_mono. intros s. unfold distorted. fold d. set (W := mean _ s).
  replace (projected_square row p i j s) with (d ^ 2 * W).
  - assert (0 < d ^ 2) by nra. set (square := d ^ 2) in *. split_Rabs; nra.
  - unfold W, projected_square, mean, Rdiv.
    rewrite <- Rmult_assoc, <- total_scale. f_equal. apply total_ext.
    intros. field. lra.
Qed.

Lemma distances_kept N :
  count_at_most I N -> gaussian_rows row p D ->
  1 <= N -> 1 <= INR n -> 0 < epsilon -> epsilon < 1 ->
  with_confidence (iid D n)
    (N * (N - 1) * exp (- INR n * (epsilon - ln (1 + epsilon)) / 2))
    (fun s => forall i j,
       Rabs (projected_square row p i j s - vector_distance (p i) (p j) ^ 2)
       <= epsilon * vector_distance (p i) (p j) ^ 2).
Proof.
  intros (l & few & all) gaussian some size positive small.
  apply with_confidence_of_tail
    with (fun s => exists i j, In i l /\ In j l /\ distorted i j s).
  2: { intros s none i j. apply Rnot_lt_le. intros bad. eauto 6. }
  etransitivity; [apply Pr_some_pair_le |].
  - intros i s. apply same_point_kept.
    pose proof (vector_distance_square (p i) (p i)). nra.
  - intros i j s. unfold distorted, projected_square, mean, projected_gap.
    rewrite !vector_distance_square, (inner_symmetric _ (p j) (p i)).
    rewrite (total_ext _ (fun z =>
      (inner (row z) (p j) - inner (row z) (p i)) ^ 2)) by (intros; ring).
    split_Rabs; lra.
  - intros i j. apply rarely_distorted; routine.
  - apply Rmult_le_compat_r; [apply exp_nonneg |].
    pose proof (pos_INR (length l)). nra.
Qed.

Lemma largest_distortion_above N (s : sample Z n) :
  count_at_most I N -> 0 <= epsilon ->
  epsilon < largest_distortion row p s <->
  exists i j, 0 < vector_distance (p i) (p j) /\
              epsilon < distortion row p i j s.
Proof.
  intros (l & _ & all) nonneg. unfold largest_distortion.
  set (pairs := {ij | _}). set (f (pair : pairs) := distortion _ _ _ _ _).
  split.
  - intros large. apply NNPP. intros none. apply (Rlt_not_le _ _ large).
    destruct (classic (inhabited pairs)); [| now rewrite sup_empty].
    apply sup_le; [easy |]. intros [[i j] apart]. apply Rnot_lt_le.
    intros far. apply none. now exists i, j.
  - intros (i & j & apart & far). apply (Rlt_le_trans _ _ _ far).
    set (g ij := distortion row p (fst ij) (snd ij) s).
    apply (sup_between f (list_total g (list_prod l l)) (exist _ (i, j) apart)).
    intros [[i' j'] ?].
    apply (le_list_total g); [intro; apply Rabs_pos | now apply in_prod].
Qed.

Theorem johnson_lindenstrauss N :
  count_at_most I N -> gaussian_rows row p D ->
  1 <= N -> 1 <= INR n -> 0 < epsilon -> epsilon < 1 ->
  Pr (iid D n) (fun s => epsilon < largest_distortion row p s)
  <= N * (N - 1) * exp (- INR n * (epsilon - ln (1 + epsilon)) / 2).
Proof.
  intros finite **.
  etransitivity;
    [| apply (with_confidence_iff (iid D n)); now apply (distances_kept N)].
  apply Pr_mono. intros s large kept.
  apply (largest_distortion_above N) in large as (i & j & apart & far);
    [| easy | lra].
  specialize (kept i j). unfold distortion in far.
  apply (pow_lt _ 2) in apart. set (square := _ ^ 2) in *.
  replace (projected_square row p i j s)
    with (projected_square row p i j s / square * square) in kept
    by (field; lra).
  set (ratio := _ / square) in *. split_Rabs; nra.
Qed.
End Projection.

(** * Step lemmas: norms *)

From Symbounds Require Export LinksLinearity.

Theorem length_squared (A : R -> Prop) (f : R -> R) :
  finite_set A -> length_over A f ^ 2 = sum_over A (fun x => f x * f x).
Proof.
  intros. apply pow2_sqrt, (is_positive _ _ _ (sums_linear A));
    [now apply finite_sums | intros; nra].
Qed.

Theorem cauchy_schwarz_for_lengths (A : R -> Prop) (f g : R -> R) :
  finite_set A ->
  Rabs (sum_over A (fun x => f x * g x)) <= length_over A f * length_over A g.
Proof.
  intros. eapply cauchy_schwarz_termwise;
    [apply sums_linear | now apply finite_sums ..].
Qed.

Theorem length_is_a_norm (A : R -> Prop) :
  finite_set A -> seminorm (length_over A).
Proof.
  intros finite. split.
  - intros c u. unfold length_over.
    rewrite <- sqrt_Rsqr_abs, <- sqrt_mult_alt by apply Rle_0_sqr. f_equal.
    on_a_list finite l within. rewrite <- list_total_scale.
    apply list_total_ext. intros. unfold Rsqr. ring.
  - intros u v. apply sqrt_le; [apply Rplus_le_le_0_compat; apply sqrt_pos |].
    pose proof (cauchy_schwarz_for_lengths A u v finite) as [_ ?]%Rabs_le_iff.
    pose proof (length_squared A u finite).
    pose proof (length_squared A v finite).
    enough (sum_over A (fun x => (u x + v x) * (u x + v x))
      = sum_over A (fun x => u x * u x) + 2 * sum_over A (fun x => u x * v x)
        + sum_over A (fun x => v x * v x)) by lra.
    clear - finite. on_a_list finite l within. clear within.
    induction l; cbn; lra.
Qed.

Theorem coordinatewise_equal (N : (R -> R) -> R) (f g : R -> R) :
  (forall x, anything x -> f x = g x) -> N f = N g.
Proof. intros same. f_equal. apply same_function. intros. now apply same. Qed.

Theorem norm_of_multiple (c : R) (N : (R -> R) -> R) (f : R -> R) :
  seminorm N -> N (fun x => c * f x) = Rabs c * N f.
Proof. intros norm. apply norm. Qed.

Theorem norm_of_sum (N : (R -> R) -> R) (f g : R -> R) :
  seminorm N -> N (fun x => f x + g x) <= N f + N g.
Proof. intros norm. apply norm. Qed.

Lemma norm_of_zero N f : seminorm N -> (forall x, f x = 0) -> N f = 0.
Proof.
  intros norm zero. rewrite (same_function f (fun x => 0 * f x)).
  - rewrite (is_homogeneous _ norm), Rabs_R0. ring.
  - intros. rewrite zero. ring.
Qed.

Theorem norm_at_least_zero (N : (R -> R) -> R) (f : R -> R) :
  seminorm N -> 0 <= N f.
Proof.
  intros norm. pose proof (is_subadditive _ norm f (fun x => -1 * f x)) as both.
  rewrite (is_homogeneous _ norm), (norm_of_zero N _ norm) in both
    by (intros; ring).
  split_Rabs; lra.
Qed.

Theorem norm_of_finite_sum (B : R -> Prop) (F : R -> R -> R)
    (N : (R -> R) -> R) :
  seminorm N -> finite_set B ->
  N (fun x => sum_over B (fun i => F i x)) <= sum_over B (fun i => N (fun x => F
    i x)).
Proof.
  intros norm [l listed].
  rewrite (same_function _ _ (fun x => sum_over_list _ (fun i => F i x) l
    listed)),
    (sum_over_list _ _ l listed).
  clear listed. induction l as [| i l IH]; cbn.
  - now apply Req_le, norm_of_zero.
  - rewrite (is_subadditive _ norm). now apply Rplus_le_compat_l.
Qed.

(** It is attained at the multiple of [g] that has the length [c]. *)
Theorem supremum_over_ball (c : R) (A B : R -> Prop) (F : R -> R -> R) (f
    g : R -> R) :
  finite_set A -> names_every_vector A F -> occupied B ->
  (forall i, B i -> length_over A (fun x => F i x) <= c) ->
  (forall i, length_over A (fun x => F i x) = c -> B i) ->
  (forall i, B i -> sum_over A (fun x => F i x * g x) <= f i) ->
  (forall i, B i -> f i <= Rabs (sum_over A (fun x => F i x * g x))) ->
  sup_over B f = c * length_over A g.
Proof.
  intros finite every_vector [first inside] within sphere low high.
  assert (below : forall i, B i -> f i <= c * length_over A g).
  { intros i member. rewrite (high i member), cauchy_schwarz_for_lengths
    by easy.
    apply Rmult_le_compat_r; [apply sqrt_pos | auto]. }
  assert (0 <= c) by (rewrite <- (within first inside); apply sqrt_pos).
  enough (exists i, B i /\ c * length_over A g <= f i) as (i & member & large).
  { pose proof (below i member).
    rewrite (sup_over_largest B f i); [lra | easy | intros j ?%below; lra]. }
  destruct (sqrt_pos (sum_over A (fun x => g x * g x))) as [positive | null].
  2: { exists first. split; [easy |]. rewrite <- (low first inside).
    pose proof (cauchy_schwarz_for_lengths A (fun x => F first x) g finite)
      as small.
    unfold length_over in *. rewrite <- null in *. split_Rabs; lra. }
  fold (length_over A g) in positive. set (k := c / length_over A g).
  destruct (every_vector (fun x => k * g x)) as [i same].
  assert (member : B i).
  { apply sphere. transitivity (length_over A (fun x => k * g x)).
    - unfold length_over. f_equal. apply (sees_only _ _ _ (sums_linear A)).
      intros. now rewrite same.
    - rewrite (is_homogeneous _ (length_is_a_norm A finite)), Rabs_pos_eq
        by now apply div_nonneg.
      unfold k. field. lra. }
  exists i. split; [easy |]. rewrite <- (low i member). apply Req_le. symmetry.
  eapply (valued_as (sums_linear A));
    [apply (valued_multiple (sums_linear A) k),
    (valued_own (fun x => g x * g x)), finite_sums, finite | |].
  - intros. cbn. rewrite same by easy. ring.
  - rewrite <- length_squared by easy. unfold k. field. lra.
Qed.

(** The mean vector, times itself, is the mean of its product with [F i]. *)
Theorem jensen_for_length (A B : R -> Prop) (C : (R -> R) -> Prop)
    (F : R -> R -> R) (L : (R -> R) -> R) :
  positive_linear B C L -> finite_set A ->
  (forall x, A x -> C (fun i => F i x)) ->
  C (fun i => length_over A (fun x => F i x)) ->
  length_over A (fun x => L (fun i => F i x)) <= L (fun i => length_over A (fun
    x => F i x)).
Proof.
  intros linear finite each lengths%(@valued_own C L).
  set (centre x := L (fun i => F i x)).
  assert (0 <= L (fun i => length_over A (fun x => F i x))).
  { apply (is_positive _ _ _ linear); [apply lengths | intros; apply sqrt_pos].
  }
  assert (0 <= length_over A centre) by apply sqrt_pos.
  enough (length_over A centre ^ 2
    <= length_over A centre * L (fun i => length_over A (fun x => F i x)))
      by nra.
  assert (scaled : forall x, A x ->
    @valued C L (fun i => centre x * F i x) (centre x * centre x)).
  { intros x inside. apply (valued_multiple linear). split; auto. }
  rewrite length_squared by easy.
  apply (valued_le linear (fun i => sum_over A (fun x => centre x * F i x))
    (fun i => length_over A centre * length_over A (fun x => F i x))).
  - eapply (valued_as linear); [| reflexivity |].
    + eapply finite_sum_exchanged with (F := fun x i => centre x * F i x);
        [exact linear | easy | apply scaled].
    + apply (sees_only _ _ _ (sums_linear A)), scaled.
  - now apply (valued_multiple linear).
  - intros i _. rewrite <- cauchy_schwarz_for_lengths by easy. apply Rle_abs.
Qed.

(** * Norms on R^n

    One inequality, [is_norm], makes a function non-negative and its distance a
    pseudometric. Splitting off one coordinate at a time puts it below a
    multiple of the L1 norm. The L1 and the Euclidean norm are such norms. *)

From Symbounds Require Export DefinitionsClasses UnboundedMeans Instances.

Section AnyNorm.
Context (n : nat) (size : (nat -> R) -> R).

Lemma is_norm_nonneg w : is_norm n size -> 0 <= size w.
Proof.
  intros normed. set (o (_ : nat) := 0).
  generalize (normed 1 1 o o o ltac:(intros; unfold o; ring))
             (normed 1 (-1) w w o ltac:(intros; unfold o; ring)).
  rewrite Rabs_R1, Rabs_left; lra.
Qed.

Lemma is_norm_zero w :
  is_norm n size -> (forall k, (k < n)%nat -> w k = 0) -> size w = 0.
Proof.
  intros normed zero. apply Rle_antisym; [| now apply is_norm_nonneg].
  rewrite (normed 0 0 w w), Rabs_R0; [lra |]. intros k ->%zero. ring.
Qed.

Lemma norm_pseudometric : is_norm n size -> pseudometric (norm_distance size).
Proof.
  intros normed. unfold norm_distance. split.
  - intros a. apply is_norm_zero; [easy | intros; ring].
  - intros a b c.
    rewrite (normed 1 (-1) (fun k => a k - c k) (fun k => b k - c k))
      by (intros; ring).
    rewrite Rabs_R1, Rabs_left; lra.
Qed.

Lemma l1_norm_nonneg w : 0 <= l1_norm n w.
Proof. apply sum_below_nonneg. auto using Rabs_pos. Qed.

Lemma norm_below_l1 : is_norm n size ->
  exists C, 0 <= C /\ forall w, size w <= C * l1_norm n w.
Proof.
  intros normed. set (unit j k := if Nat.eqb k j then 1 else 0).
  assert (nonneg : forall j, 0 <= size (unit j)) by auto using is_norm_nonneg.
  exists (sum_below n (fun j => size (unit j))).
  split; [now apply sum_below_nonneg |]. intros w.
  set (first j k := if Nat.ltb k j then w k else 0).
  assert (parts : forall j,
    size (first j) <= sum_below j (fun k => size (unit k) * Rabs (w k))).
  { induction j as [| j IH]; [right; now apply is_norm_zero |].
    rewrite (normed (w j) 1 (unit j) (first j)), Rabs_R1; [cbn; lra |].
    intros k _. unfold first, unit.
    destruct (Nat.ltb_spec k (S j)), (Nat.ltb_spec k j), (Nat.eqb_spec k j);
      subst; (lia || ring). }
  rewrite (normed 1 0 (first n) w), Rabs_R1, Rabs_R0.
  2: { intros k ?. unfold first. destruct (Nat.ltb_spec k n); (lia || ring). }
  rewrite Rmult_0_l, Rplus_0_r, Rmult_1_l, parts. unfold l1_norm.
  rewrite <- sum_below_scale. apply sum_below_mono. intros k inside.
  apply Rmult_le_compat_r; [apply Rabs_pos |].
  now apply (le_sum_below n (fun j => size (unit j))).
Qed.
End AnyNorm.

Lemma l1_is_norm n : is_norm n (l1_norm n).
Proof.
  intros a b x y w sum. unfold l1_norm.
  rewrite <- !sum_below_scale, <- sum_below_add. apply sum_below_mono.
  intros k ->%sum. rewrite <- !Rabs_mult. apply Rabs_triang.
Qed.

Lemma l2_norm_nonneg n w : 0 <= l2_norm n w.
Proof. apply sqrt_pos. Qed.

Lemma l2_norm_square n w : l2_norm n w ^ 2 = dot n w w.
Proof. apply (norm_square (V := euclidean n)). Qed.

Lemma dot_le_l2 n v w : Rabs (dot n v w) <= l2_norm n v * l2_norm n w.
Proof. apply Rabs_le_iff, (cauchy_schwarz (V := euclidean n)); now right. Qed.

Lemma l2_is_norm n : is_norm n (l2_norm n).
Proof.
  intros a b x y w sum. pose proof (Rabs_pos a). pose proof (Rabs_pos b).
  pose proof (l2_norm_nonneg n x). pose proof (l2_norm_nonneg n y).
  apply sqrt_le; [nra |]. replace (dot n w w)
    with (a ^ 2 * dot n x x + 2 * (a * b * dot n x y) + b ^ 2 * dot n y y).
  2: { unfold dot. rewrite <- !sum_below_scale, <- !sum_below_add.
       apply sum_below_ext. intros k ->%sum. ring. }
  rewrite <- !l2_norm_square, <- (pow2_abs a), <- (pow2_abs b).
  pose proof (dot_le_l2 n x y) as angle.
  apply (Rmult_le_compat_l (Rabs (a * b))) in angle; [| apply Rabs_pos].
  rewrite <- Rabs_mult, <- Rle_abs, Rabs_mult in angle. lra.
Qed.

Lemma l2_norm_scale n w c :
  0 <= c -> l2_norm n (fun k => w k * c) = l2_norm n w * c.
Proof.
  intros nonneg. unfold l2_norm. replace (dot n _ _) with (c ^ 2 * dot n w w).
  - rewrite sqrt_mult_alt, sqrt_pow2 by nra. ring.
  - unfold dot. rewrite <- sum_below_scale. apply sum_below_ext. intros. ring.
Qed.

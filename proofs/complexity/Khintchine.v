(** * Khintchine's inequality, with the best constant

    The mean of [|sum_k sign_k a_k|] is at least [|a| / sqrt 2].

    The Laplacian of a function of signs sums half its change under each flip,
    and the energy of [f] is the mean of [f] times its Laplacian. By induction
    the variance is at most the energy, and at most half of it if [f] is even.
    A signed sum is its own Laplacian, so its absolute value is at least its
    own. Its variance is therefore at most half its second moment. *)

From Symbounds Require Export Norms Markov.

Fixpoint opposite {n} (sigma : sample bool n) : sample bool n :=
  match sigma with
  | no_points => no_points
  | b ::: rest => negb b ::: opposite rest
  end.

Lemma signs_opposite n f :
  signs n (fun sigma => f (opposite sigma)) = signs n f.
Proof.
  induction n as [| n IH]; [easy |]. rewrite !signs_S. cbn [opposite negb].
  rewrite (IH (fun t => f (true ::: t))), (IH (fun t => f (false ::: t))). lra.
Qed.

Fixpoint laplacian {n} (sigma : sample bool n) : (sample bool n -> R) -> R :=
  match sigma with
  | no_points => fun _ => 0
  | b ::: rest => fun f => (f (b ::: rest) - f (negb b ::: rest)) / 2
                           + laplacian rest (fun t => f (b ::: t))
  end.

Lemma laplacian_linear {n} (sigma : sample bool n) a b f g h :
  (forall t, h t = a * f t + b * g t) ->
  laplacian sigma h = a * laplacian sigma f + b * laplacian sigma g.
Proof.
  induction sigma as [| n c rest IH]; intros sum; cbn; [ring |].
  rewrite (IH (fun t => f (c ::: t)) (fun t => g (c ::: t))), !sum by auto. lra.
Qed.

(** Where [f] touches [g] from above, it has the smaller Laplacian. *)
Lemma laplacian_touching {n} (sigma : sample bool n) f g :
  (forall t, g t <= f t) -> g sigma = f sigma ->
  laplacian sigma f <= laplacian sigma g.
Proof.
  induction sigma as [| n b rest IH]; intros above touch; cbn; [lra |].
  apply Rplus_le_compat; [specialize (above (negb b ::: rest)); lra | auto].
Qed.

Section Poincare.
Let energy n f := signs n (fun sigma => f sigma * laplacian sigma f).
Let square n f := signs n (fun sigma => f sigma ^ 2).
Let middle {n} f (t : sample bool n) := (f (true ::: t) + f (false ::: t)) / 2.
Let swing {n} f (t : sample bool n) := (f (true ::: t) - f (false ::: t)) / 2.

Let mean_S n f : signs (S n) f = signs n (middle f).
Proof. now rewrite signs_S, <- expect_add, <- expect_div by boundedness. Qed.

Let square_S n f : square (S n) f = square n (middle f) + square n (swing f).
Proof.
  unfold square. rewrite mean_S, <- expect_add by boundedness.
  apply expect_ext. intros t. unfold middle, swing. lra.
Qed.

Let energy_S n f :
  energy (S n) f
  = square n (swing f) + energy n (middle f) + energy n (swing f).
Proof.
  unfold energy, square. rewrite mean_S, <- !expect_add by boundedness.
  apply expect_ext. intros t. unfold middle at 1. cbn [laplacian negb].
  pose proof (fun e => laplacian_linear t 1 e (middle f) (swing f)) as parts.
  rewrite (parts 1 (fun t => f (true ::: t))),
    (parts (-1) (fun t => f (false ::: t))); intros; unfold middle, swing; lra.
Qed.

Let square_of_mean n f : signs n f ^ 2 <= square n f.
Proof.
  replace (square n f) with (signs n (fun t => (f t - 0) ^ 2))
    by (apply expect_ext; intros; ring).
  rewrite expect_square_distance by boundedness.
  enough (0 <= signs n (fun t => (f t - signs n f) ^ 2)) by lra.
  apply le_expect; [boundedness | intros; apply pow2_ge_0].
Qed.

Let poincare n f : square n f - signs n f ^ 2 <= energy n f.
Proof.
  induction n as [| n IH]; [cbn; lra |]. rewrite square_S, energy_S, mean_S.
  generalize (IH (middle f)) (IH (swing f)) (square_of_mean n (swing f)). lra.
Qed.

Lemma even_poincare n f : (forall t, f (opposite t) = f t) ->
  2 * (square n f - signs n f ^ 2) <= energy n f.
Proof.
  induction n as [| n IH]; intros even; [cbn; lra |].
  assert (flip : forall b t, f (b ::: opposite t) = f (negb b ::: t)).
  { intros [|] t; now rewrite <- (even (_ ::: t)). }
  assert (odd : signs n (swing f) = - signs n (swing f)).
  { rewrite <- signs_opposite at 1. rewrite <- expect_opp by boundedness.
    apply expect_ext. intros t. unfold swing. rewrite !flip. cbn. lra. }
  rewrite square_S, energy_S, mean_S. pose proof (poincare n (swing f)).
  enough (2 * (square n (middle f) - signs n (middle f) ^ 2)
          <= energy n (middle f)) by nra.
  apply IH. intros t. unfold middle. rewrite !flip. cbn. lra.
Qed.
End Poincare.

Definition signed_sum (a : nat -> R) {n} (sigma : sample bool n) :=
  indexed_total (fun k b => sign b * a k) sigma.

Lemma signed_sum_opposite a {n} (sigma : sample bool n) :
  signed_sum a (opposite sigma) = - signed_sum a sigma.
Proof. unfold signed_sum. induction sigma as [| n [|] rest IH]; cbn; lra. Qed.

Lemma laplacian_signed_sum a e {n} (sigma : sample bool n) f :
  (exists c, forall t, f t = c + e * signed_sum a t) ->
  laplacian sigma f = e * signed_sum a sigma.
Proof.
  unfold signed_sum. induction sigma as [| n b rest IH]; intros [c affine];
    cbn; [ring |].
  rewrite IH, !affine; [destruct b; cbn; lra |].
  exists (c + e * (sign b * a n)). intros t. rewrite affine. cbn. ring.
Qed.

Lemma signed_sum_square a n : signs n (fun t => signed_sum a t ^ 2) = dot n a a.
Proof.
  induction n as [| n IH]; [cbn; ring |].
  rewrite signs_S, <- expect_add, <- expect_div by boundedness.
  rewrite (expect_ext _ _ (fun t => a n * a n + signed_sum a t ^ 2))
    by (intros; unfold signed_sum; cbn; lra).
  now rewrite expect_add, expect_const, IH by boundedness.
Qed.

Lemma khintchine a n :
  l2_norm n a <= sqrt 2 * signs n (fun t => Rabs (signed_sum a t)).
Proof.
  set (f (t : sample bool n) := Rabs (signed_sum a t)).
  assert (0 <= signs n f)
    by (apply le_expect; [boundedness | intros; apply Rabs_pos]).
  apply sqrt_le; [auto using Rmult_le_pos, sqrt_pos |].
  rewrite Rpow_mult_distr, pow2_sqrt, <- signed_sum_square by lra.
  rewrite (expect_ext _ _ (fun t => f t ^ 2))
    by (intros; symmetry; apply pow2_abs).
  pose proof (even_poincare n f) as variance. cbv beta in variance.
  assert (signs n (fun t => f t * laplacian t f) <= signs n (fun t => f t ^ 2)).
  { apply expect_mono; try boundedness. intros t.
    enough (laplacian t f <= f t) by (assert (0 <= f t) by apply Rabs_pos; nra).
    assert (exists e, (e = 1 \/ e = -1) /\ e * signed_sum a t = f t)
      as (e & unit & touch).
    { unfold f. split_Rabs; [exists (-1) | exists 1]; lra. }
    rewrite (laplacian_touching t f (fun t => e * signed_sum a t)); [| | easy].
    - rewrite (laplacian_signed_sum a e); [lra |]. exists 0. intros. ring.
    - intros t'. unfold f. destruct unit as [-> | ->]; split_Rabs; lra. }
  enough (even : forall t, f (opposite t) = f t)
    by (specialize (variance even); lra).
  intros t. unfold f. now rewrite signed_sum_opposite, Rabs_Ropp.
Qed.

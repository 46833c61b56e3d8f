(** * The weights 6 / (pi^2 j^2) sum to at most 1

    This is one half of Euler's sum.  Halving an angle [x] gives
    [4 / sin x ^ 2 = 1 / sin (x/2) ^ 2 + 1 / sin (pi/2 - x/2) ^ 2].  Starting
    from [pi / 4] and halving [n] times, the odd multiples of [pi / 2 ^ (n + 2)]
    below a right angle have [sum of 1 / sin ^ 2 = 2 * 4 ^ n].  As [sin x <= x],
    the odd numbers contribute at most [pi ^ 2 / 8].  The even ones contribute a
    quarter of the whole. *)

From Symbounds Require Import BinomialSums RulesUnions.

(** Stored certificates may cite these two by this module's name. *)
Notation sum_below_add := sum_below_add (only parsing).
Notation sum_below_scale := sum_below_scale (only parsing).

Lemma sum_below_longer n n' f :
  (forall k, 0 <= f k) -> (n <= n')%nat -> sum_below n f <= sum_below n' f.
Proof.
  intros nonnegative. induction 1 as [| k]; cbn; [lra |].
  specialize (nonnegative k). lra.
Qed.

(** The terms of a sum of length [2 n], paired from the two ends. *)
Lemma sum_below_fold n : forall f : R -> R,
  sum_below (2 * n) (fun k => f (INR k))
  = sum_below n (fun k => f (INR k) + f (2 * INR n - 1 - INR k)).
Proof.
  assert (reverse : forall k f start, sum_below (k + start) (fun j => f (INR j))
    = sum_below start (fun j => f (INR j))
      + sum_below k (fun j => f (INR k + INR start - 1 - INR j))).
  { induction k as [| k smaller]; intros; [cbn; lra |].
    rewrite Nat.add_succ_comm, smaller. cbn [sum_below].
    replace (INR (S k) + INR start - 1 - INR k) with (INR start)
      by (rewrite S_INR; ring).
    rewrite (sum_below_ext k _ (fun j =>
      f (INR (S k) + INR start - 1 - INR j))); [ring |].
    intros. f_equal. rewrite !S_INR. ring. }
  intros. replace (2 * n)%nat with (n + n)%nat by lia.
  rewrite reverse, sum_below_add. f_equal.
  apply sum_below_ext. intros. f_equal. ring.
Qed.

Definition angle n (k : R) := (2 * k + 1) * PI / (4 * 2 ^ n).

Lemma angle_range n k : (k < 2 ^ n)%nat -> 0 < angle n (INR k) < PI / 2.
Proof.
  intros below%le_INR. rewrite S_INR, pow_INR in below.
  change (INR 2) with 2 in below.
  pose proof PI_RGT_0. pose proof (pos_INR k). unfold angle.
  split; [apply lt_div_iff | apply div_lt_iff]; nra.
Qed.

Lemma halved_angle x : 0 < x < PI / 2 ->
  / sin x ^ 2 + / sin (PI / 2 - x) ^ 2 = 4 * / sin (2 * x) ^ 2.
Proof.
  intros. assert (0 < sin x) by (apply sin_gt_0; lra).
  assert (0 < cos x) by (apply cos_gt_0; lra).
  rewrite sin_shift, sin_2a, <- (Rmult_1_r 4), <- (sin2_cos2 x). unfold Rsqr.
  field. lra.
Qed.

Lemma inverse_sines n :
  sum_below (2 ^ n) (fun k => / sin (angle n (INR k)) ^ 2) = 2 * (2 ^ n) ^ 2.
Proof.
  induction n as [| n smaller].
  - cbn [Nat.pow sum_below]. replace (angle 0 (INR 0)) with (PI / 4)
      by (unfold angle; cbn; field).
    rewrite sin_PI4. equal.
  - assert (0 < 2 ^ n) by side_condition.
    change (2 ^ S n)%nat with (2 * 2 ^ n)%nat.
    rewrite (sum_below_fold _ (fun k => / sin (angle (S n) k) ^ 2)).
    rewrite (sum_below_ext _ _ (fun k => 4 * / sin (angle n (INR k)) ^ 2)).
    { rewrite sum_below_scale, smaller. cbn. ring. }
    intros k below%angle_range. rewrite pow_INR. change (INR 2) with 2.
    assert (twice : angle n (INR k) = 2 * angle (S n) (INR k))
      by (unfold angle; cbn; field; lra).
    rewrite twice, <- halved_angle by lra. do 4 f_equal. unfold angle. cbn.
    field. lra.
Qed.

Lemma odd_squares n : sum_below n (fun k => / (2 * INR k + 1) ^ 2)
  <= PI ^ 2 / 8.
Proof.
  pose proof PI_RGT_0. assert (0 < 2 ^ n) by side_condition.
  eapply Rle_trans.
  { apply (sum_below_longer n (2 ^ n)); [intro; side_condition |].
    apply Nat.lt_le_incl, Nat.pow_gt_lin_r. lia. }
  replace (PI ^ 2 / 8) with ((PI / (4 * 2 ^ n)) ^ 2 * (2 * (2 ^ n) ^ 2))
    by (field; lra).
  rewrite <- inverse_sines, <- sum_below_scale. apply sum_below_mono.
  intros k range%angle_range. pose proof (pos_INR k).
  assert (0 < sin (angle n (INR k))) by (apply sin_gt_0; lra).
  pose proof (sin_lt_x _ (proj1 range)).
  apply Rle_trans with ((PI / (4 * 2 ^ n)) ^ 2 * / angle n (INR k) ^ 2).
  - apply Req_le. unfold angle. field. lra.
  - apply Rmult_le_compat_l; [apply pow2_ge_0 | apply Rinv_le_contravar; nra].
Qed.

Lemma basel_shares count : shares (fun j => 6 / (PI ^ 2 * j ^ 2)) count.
Proof.
  intros n _. pose proof PI_RGT_0. pose (term k := / (INR k + 1) ^ 2).
  assert (parts : sum_below (2 * n) term
    = sum_below n (fun k => / (2 * INR k + 1) ^ 2) + sum_below n term / 4).
  { induction n as [| n smaller]; [cbn; lra |].
    replace (2 * S n)%nat with (S (S (2 * n))) by lia. cbn [sum_below].
    rewrite smaller. unfold term. rewrite S_INR, mult_INR.
    change (INR 2) with 2.
    pose proof (pos_INR n). field. lra. }
  assert (sum_below n term <= sum_below (2 * n) term).
  { apply sum_below_longer; [intro; unfold term; side_condition | lia]. }
  rewrite (sum_below_ext _ _ (fun k => 6 / PI ^ 2 * term k)), sum_below_scale.
  - rewrite Rmult_comm. unfold Rdiv. rewrite <- Rmult_assoc.
    apply div_le_iff; [nra |]. pose proof (odd_squares n). lra.
  - intros k _. pose proof (pos_INR k). unfold term. field. lra.
Qed.

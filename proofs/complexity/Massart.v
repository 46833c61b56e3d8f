(** * Massart's lemma

    If a class gives at most [N] vectors on a sample, each of Euclidean norm at
    most [r], its complexity is at most [r sqrt (2 ln N) / m].

    Let [W] be the mean of the largest signed sum. By Jensen's inequality
    [exp (t W)] is at most the mean of the largest exponential, hence of the sum
    of all [N]. By Hoeffding's lemma each has mean at most [exp (t^2 r^2 / 2)].
    So [t W <= ln N + t^2 r^2 / 2] for every [t > 0]; take [t = W / r^2]. *)

From Symbounds Require Export HoeffdingLemma ListTotals Complexity.

Lemma cosh_le x : (exp x + exp (- x)) / 2 <= exp (x ^ 2 / 2).
Proof.
  assert (range : in_range (fun b => sign b * x) (- Rabs x) (Rabs x)).
  { intros [|]; cbn; split_Rabs; lra. }
  replace (x ^ 2 / 2) with (1 ^ 2 * (Rabs x - - Rabs x) ^ 2 / 8)
    by (split_Rabs; lra).
  rewrite <- (hoeffding_lemma coin _ _ _ 1 range) by lra.
  apply Req_le. cbn. do 3 f_equal; lra.
Qed.

Lemma signed_total_mgf_le {Z} (g : Z -> R) t {m} (s : sample Z m) :
  signs m (fun sigma => exp (t * signed_total g s sigma))
  <= exp (t ^ 2 * total (fun z => g z ^ 2) s / 2).
Proof.
  induction s as [| k z s IH]; [apply exp_le; cbn; lra |].
  rewrite signs_S. cbn [signed_total total newest older sign].
  set (older_mgf := signs k (fun sigma => exp (t * signed_total g s sigma)))
    in *.
  assert (factor : forall x,
    signs k (fun sigma => exp (t * (x + signed_total g s sigma)))
    = exp (t * x) * older_mgf).
  { intros x. unfold older_mgf. rewrite <- expect_scale by boundedness.
    apply expect_ext. intros sigma. rewrite <- exp_plus. f_equal. ring. }
  rewrite !factor.
  transitivity ((exp (t * g z) + exp (- (t * g z))) / 2 * older_mgf).
  { replace (t * (-1 * g z)) with (- (t * g z)) by ring.
    rewrite Rmult_1_l. lra. }
  transitivity (exp ((t * g z) ^ 2 / 2)
                * exp (t ^ 2 * total (fun z => g z ^ 2) s / 2)).
  - apply Rmult_le_compat; [| | apply cosh_le | apply IH].
    + generalize (exp_pos (t * g z)) (exp_pos (- (t * g z))). lra.
    + apply le_expect; [boundedness | auto using exp_nonneg].
  - rewrite <- exp_plus. apply exp_le. lra.
Qed.

Lemma exp_sup_le {I} (f : I -> R) t M : inhabited I -> 0 <= t ->
  (forall i, exp (t * f i) <= M) -> exp (t * sup f) <= M.
Proof.
  intros [i] t_nonneg below.
  assert (positive : 0 < M).
  { generalize (below i) (exp_pos (t * f i)). lra. }
  rewrite <- (exp_ln M) by easy. apply exp_le, scaled_sup_le; try easy.
  intros j. apply exp_le_inv. now rewrite exp_ln.
Qed.

Lemma le_of_quadratic_bound W c r : 0 <= c -> 0 <= r ->
  (forall t, 0 < t -> t * W <= c + t ^ 2 * r ^ 2 / 2) -> W <= r * sqrt (2 * c).
Proof.
  intros c_nonneg r_nonneg quadratic.
  destruct (Rle_lt_dec W 0) as [small | W_positive].
  { pose proof (sqrt_pos (2 * c)). nra. }
  destruct r_nonneg as [r_positive | <-].
  - assert (t_positive : 0 < W / r ^ 2) by (apply lt_div_iff; nra).
    specialize (quadratic _ t_positive).
    replace (W / r ^ 2 * W) with ((W / r) ^ 2) in quadratic by (field; lra).
    replace ((W / r ^ 2) ^ 2 * r ^ 2) with ((W / r) ^ 2) in quadratic
      by (field; lra).
    rewrite Rmult_comm. apply div_le_iff, le_sqrt; lra.
  - assert (t_positive : 0 < (c + 1) / W) by (apply lt_div_iff; lra).
    specialize (quadratic _ t_positive).
    replace ((c + 1) / W * W) with (c + 1) in quadratic by (field; lra). lra.
Qed.

Section Massart.
Context {Z I : Type} (F : I -> Z -> R).

Lemma norms_at_most_squares {m} (s : sample Z m) r :
  0 <= r ->
  norms_at_most F s r <-> forall i, total (fun z => F i z ^ 2) s <= r ^ 2.
Proof.
  intros r_nonneg. split; intros norms i; [| now apply sqrt_le].
  rewrite <- (pow2_sqrt (total _ s))
    by auto using total_nonneg, pow2_ge_0.
  apply pow_incr. split; [apply sqrt_pos | apply norms].
Qed.

Lemma largest_signed_total_mgf_le {m} (s : sample Z m) N r t :
  inhabited I -> vectors_at_most F s N -> norms_at_most F s r ->
  0 <= r -> 0 <= t ->
  signs m (fun sigma => exp (t * sup (fun i => signed_total (F i) s sigma)))
  <= N * exp (t ^ 2 * r ^ 2 / 2).
Proof.
  intros nonempty [l [few covers]] norms r_nonneg t_nonneg.
  rewrite norms_at_most_squares in norms by easy.
  set (term j sigma := exp (t * signed_total (F j) s sigma)).
  transitivity (signs m (fun sigma => list_total (fun j => term j sigma) l)).
  { apply expect_mono; try boundedness. intros sigma.
    apply exp_sup_le; [easy .. |]. intros i.
    destruct (covers i) as [j [listed same]].
    rewrite (signed_total_ext _ _ s sigma same).
    apply (le_list_total (fun j => term j sigma)); [| easy].
    intros k. apply exp_nonneg. }
  rewrite expect_list_total by (intros; boundedness).
  transitivity (list_total (fun _ => exp (t ^ 2 * r ^ 2 / 2)) l).
  - apply list_total_mono. intros j _. unfold term.
    rewrite signed_total_mgf_le. apply exp_le. specialize (norms j). nra.
  - rewrite list_total_const. auto using Rmult_le_compat_r, exp_nonneg.
Qed.

Theorem massart m (s : sample Z m) N r :
  inhabited I -> vectors_at_most F s N -> norms_at_most F s r ->
  1 <= INR m -> 1 <= N -> 0 <= r ->
  emp_rad F s <= r * sqrt (2 * ln N) / INR m.
Proof.
  intros nonempty few norms _ some r_nonneg.
  apply div_INR_le, le_of_quadratic_bound; [now apply ln_nonneg | easy |].
  intros t t_positive. apply exp_le_inv.
  rewrite exp_plus, exp_ln, <- expect_scale by routine.
  rewrite exp_expect_le by boundedness.
  apply largest_signed_total_mgf_le; routine.
Qed.

End Massart.

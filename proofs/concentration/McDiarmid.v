(** * McDiarmid's inequality

    Let the points of a sample be independent, each with a law of its own, and
    let changing point [k] move [f] by at most [c k]. Then [f] exceeds its mean
    by [epsilon] with probability at most [exp (- 2 epsilon^2 / sum c_k^2)].

    The moment generating function is bounded by induction on the sample: the
    mean of [f] over the older points varies by at most [c k] with the newest
    one, so Hoeffding's lemma applies to it. Neither martingales nor an
    exchange of expectations is needed. *)

From Symbounds Require Export HoeffdingLemma.

Section Differences.
Context {Z : Type} (c : nat -> R).

Lemma differences_newest {m} (f : sample Z (S m) -> R) z z' s :
  bounded_differences f c -> f (z ::: s) - f (z' ::: s) <= c m.
Proof.
  intros differences.
  specialize (differences m z (z' ::: s) (Nat.lt_succ_diag_r m)).
  cbn in differences. rewrite Nat.eqb_refl, Rabs_le_iff in differences. lra.
Qed.

Lemma differences_older {m} (f : sample Z (S m) -> R) z :
  bounded_differences f c -> bounded_differences (fun s => f (z ::: s)) c.
Proof.
  intros differences k x s older.
  specialize (differences k x (z ::: s) (Nat.lt_lt_succ_r _ _ older)).
  cbn in differences. destruct (Nat.eqb_spec k m); [lia | easy].
Qed.

Lemma bounded_differences_bounded {m} (f : sample Z m -> R) :
  bounded_differences f c -> bounded f.
Proof.
  induction m as [| m IH]; intros differences.
  - apply (bounded_ext _ (fun _ => f no_points)), bounded_const.
    intros s. now rewrite (sample_0 s).
  - destruct (classic (inhabited Z)) as [[z] | empty].
    + destruct (IH _ (differences_older f z differences)) as [M range].
      exists (M + c m). intros s. rewrite (sample_S s).
      pose proof (differences_newest f z (newest s) (older s) differences).
      pose proof (differences_newest f (newest s) z (older s) differences).
      specialize (range (older s)). lra.
    + exists 0. intros s. destruct empty. exact (inhabits (newest s)).
Qed.

Lemma bounded_differences_opp {m} (f : sample Z m -> R) :
  bounded_differences f c -> bounded_differences (fun s => - f s) c.
Proof.
  intros differences k x s inside. specialize (differences k x s inside).
  rewrite Rabs_le_iff in *. lra.
Qed.
End Differences.

Lemma sum_squares_const c m : sum_squares (fun _ => c) m = INR m * c ^ 2.
Proof. induction m; rewrite ?S_INR; cbn in *; lra. Qed.

Lemma bounded_differences_mgf_le {Z} (laws : nat -> law Z) c t m f :
  bounded_differences f c -> 0 <= t ->
  independent laws m (fun s => exp (t * (f s - independent laws m f)))
  <= exp (t ^ 2 * sum_squares c m / 8).
Proof.
  intros differences t_nonneg.
  induction m as [| m IH]; [apply exp_le; cbn; lra |].
  pose proof (bounded_differences_bounded c f differences) as bounded_f.
  rewrite !independent_S.
  set (g z := independent laws m (fun s => f (z ::: s))).
  set (older_mgf := exp (t ^ 2 * sum_squares c m / 8)) in *.
  assert (bounded_g : bounded g) by (unfold g; boundedness).
  assert (spread : forall z z', g z - g z' <= c m).
  { intros z z'. unfold g. rewrite <- expect_sub by boundedness.
    apply expect_le; [boundedness |]. intros s. now apply differences_newest. }
  transitivity (laws m (fun z => older_mgf * exp (t * (g z - laws m g)))).
  - apply expect_mono; try boundedness. intros z.
    rewrite (expect_ext _ _ (fun s =>
      exp (t * (g z - laws m g)) * exp (t * (f (z ::: s) - g z)))).
    + rewrite expect_scale, Rmult_comm by boundedness.
      apply Rmult_le_compat_r; [apply exp_nonneg |].
      now apply (IH (fun s => f (z ::: s))), differences_older.
    + intros s. rewrite <- exp_plus. f_equal. ring.
  - replace (t ^ 2 * sum_squares c (S m) / 8)
      with (t ^ 2 * sum_squares c m / 8 + t ^ 2 * c m ^ 2 / 8) by (cbn; lra).
    rewrite expect_scale, exp_plus by boundedness.
    apply Rmult_le_compat_l; [apply exp_nonneg |].
    now apply hoeffding_lemma_spread.
Qed.

Theorem mcdiarmid {Z} (laws : nat -> law Z) m (f : sample Z m -> R) c epsilon :
  bounded_differences f c -> 0 <= epsilon -> 0 < sum_squares c m ->
  Pr (independent laws m) (fun s => f s - independent laws m f >= epsilon)
  <= exp (- 2 * epsilon ^ 2 / sum_squares c m).
Proof.
  intros differences epsilon_nonneg spread.
  pose proof (bounded_differences_bounded c f differences) as bounded_f.
  apply subgaussian_tail; try routine.
  intros t. now apply bounded_differences_mgf_le.
Qed.

Theorem mcdiarmid_two_sided {Z} (laws : nat -> law Z) m (f : sample Z m -> R)
    c epsilon :
  bounded_differences f c -> 0 <= epsilon -> 0 < sum_squares c m ->
  Pr (independent laws m)
    (fun s => Rabs (f s - independent laws m f) >= epsilon)
  <= 2 * exp (- 2 * epsilon ^ 2 / sum_squares c m).
Proof.
  intros differences epsilon_nonneg spread.
  pose proof (bounded_differences_bounded c f differences) as bounded_f.
  apply Pr_abs_le; [now apply mcdiarmid |].
  rewrite <- (mcdiarmid laws m (fun s => - f s))
    by auto using bounded_differences_opp.
  apply Pr_mono. intros s. rewrite expect_opp by easy. lra.
Qed.

(** ** The confidence form, when one point moves [f] by at most [c / m] *)

(** The deviation that a mean in [0, 1] exceeds with probability [delta]. *)
Notation deviation m delta := (sqrt (ln (1 / delta) / (2 * INR m))).

Lemma deviation_split m ways delta : 0 < ways -> 0 < delta ->
  deviation m (delta / ways) = sqrt (ln (ways / delta) / (2 * INR m)).
Proof. intros. do 3 f_equal. field. lra. Qed.

Lemma deviation_le m ways more delta : 0 < ways -> ways <= more -> 0 < delta ->
  sqrt (ln (ways / delta) / (2 * INR m))
  <= sqrt (ln (more / delta) / (2 * INR m)).
Proof.
  intros. apply sqrt_le_1_alt, Rmult_le_compat_r.
  - rewrite Rinv_mult. pose proof (inv_INR_nonneg m). lra.
  - rewrite !ln_div by lra. now apply Rplus_le_compat_r, ln_le.
Qed.

Lemma exp_deviation m delta : 1 <= INR m -> 0 < delta <= 1 ->
  exp (- 2 * INR m * deviation m delta ^ 2) = delta.
Proof.
  intros size level.
  rewrite pow2_sqrt by (apply div_nonneg; [apply ln_div_nonneg |]; lra).
  rewrite <- (exp_ln delta) at 2 by lra. f_equal.
  rewrite ln_div, ln_1 by lra. field. lra.
Qed.

Corollary mcdiarmid_confidence {Z} (D : law Z) m (f : sample Z m -> R) c delta :
  bounded_differences f (fun _ => c / INR m) ->
  1 <= INR m -> 0 < c -> 0 < delta <= 1 ->
  with_confidence (iid D m) delta
    (fun s => f s <= iid D m f + c * deviation m delta).
Proof.
  intros differences size c_positive level.
  assert (squares : sum_squares (fun _ => c / INR m) m = c ^ 2 / INR m).
  { rewrite sum_squares_const. field. lra. }
  apply with_confidence_of_tail
    with (fun s => f s - iid D m f >= c * deviation m delta); [| intros; lra].
  unfold iid. rewrite (mcdiarmid _ m f _ _ differences); rewrite ?squares.
  - rewrite <- (exp_deviation m delta) at 2 by easy.
    apply exp_le, Req_le. field. lra.
  - apply Rmult_le_pos; [lra | apply sqrt_pos].
  - apply lt_div_iff; nra.
Qed.

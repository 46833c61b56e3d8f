(** * The variance of a function with bounded differences

    This is what the Efron-Stein inequality gives. As in McDiarmid.v, the mean of
    [f] over the older points varies by at most [c k] with the newest one, so it
    adds at most [c k ^ 2 / 4] to the variance. *)

From Symbounds Require Export McDiarmid Markov.

Lemma variance_of_spread {Z} (D : law Z) f c :
  bounded f -> (forall z z', f z - f z' <= c) -> variance_at_most D f (c ^ 2 / 4).
Proof.
  intros bounded_f spread. set (middle := sup f - c / 2).
  assert (near : D (fun z => (f z - middle) ^ 2) <= c ^ 2 / 4).
  { apply expect_le; [boundedness |]. intros z. pose proof (le_sup f z bounded_f).
    enough (sup f <= f z + c) by (unfold middle; nra).
    apply sup_le; [now constructor |]. intros z'. specialize (spread z' z). lra. }
  rewrite expect_square_distance in near by easy.
  pose proof (pow2_ge_0 (D f - middle)). unfold variance_at_most. lra.
Qed.

Lemma bounded_differences_variance_le {Z} (laws : nat -> law Z) c m f :
  bounded_differences f c ->
  variance_at_most (independent laws m) f (sum_squares c m / 4).
Proof.
  unfold variance_at_most. intros differences.
  induction m as [| m IH]; [cbn; lra |].
  pose proof (bounded_differences_bounded c f differences) as bounded_f.
  rewrite !independent_S.
  set (g z := independent laws m (fun s => f (z ::: s))).
  assert (bounded_g : bounded g) by (unfold g; boundedness).
  transitivity (laws m (fun z => sum_squares c m / 4 + (g z - laws m g) ^ 2)).
  - apply expect_mono; try boundedness. intros z.
    rewrite (expect_square_distance _ (fun s => f (z ::: s))) by boundedness.
    now apply Rplus_le_compat_r, (IH (fun s => f (z ::: s))), differences_older.
  - rewrite expect_add, expect_const by boundedness. cbn [sum_squares].
    enough (variance_at_most (laws m) g (c m ^ 2 / 4))
      by (unfold variance_at_most in *; lra).
    apply variance_of_spread; [easy |]. intros z z'.
    unfold g. rewrite <- expect_sub by boundedness.
    apply expect_le; [boundedness |]. intros s. now apply differences_newest.
Qed.

Theorem bounded_differences_variance {Z} (laws : nat -> law Z) m
    (f : sample Z m -> R) c :
  bounded_differences f c -> 0 < sum_squares c m ->
  independent laws m (fun s => (f s - independent laws m f) ^ 2)
  <= sum_squares c m / 4.
Proof. intros differences _. now apply bounded_differences_variance_le. Qed.

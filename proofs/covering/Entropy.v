(** * From a bound on the entropy to Dudley's integral

    A bound [g] on [ln N(u)] need not decrease, but the least [N(u)] does: a
    cover at one radius is a cover at each larger one. So each rectangle that
    chaining pays for lies under [sqrt g], and the integral of that bounds
    their sum. *)

From Symbounds Require Export Covers Integrals.

Lemma area_of_lower_sums f h a b J : (forall u, 0 <= h u) ->
  (forall u v, a < u -> u <= v -> v <= b -> f v <= h u) ->
  lower_sums_at_most h a b J -> area_at_most f a b J.
Proof.
  intros nonneg below small u n top bottom falls.
  assert (under : forall k, u k <= b).
  { induction k; [easy | now rewrite falls]. }
  enough (any : forall x, lower_sum h a (u n) x ->
            x + sum_below n (fun k => (u k - u (S k)) * f (u k)) <= J).
  { specialize (any _ (one_rectangle h a (u n) 0 bottom ltac:(easy))). lra. }
  clear bottom. induction n as [| n IH]; intros x sum; cbn.
  - specialize (small _ (add_rectangle h a _ b x 0 sum top ltac:(easy))). lra.
  - rewrite <- Rplus_assoc. apply IH, add_rectangle; [easy .. |].
    apply lower_sum_ordered in sum. intros w ?. apply below; (easy || lra).
Qed.

(** It holds for an empty class too, as [ln 0 = 0]. *)
Lemma root_of_log_le N x : N <= exp x -> sqrt (ln N) <= sqrt x.
Proof.
  intros small. destruct (Rlt_dec 0 N) as [positive | empty].
  - apply sqrt_le_1_alt. rewrite <- (ln_exp x). now apply ln_le.
  - unfold ln. destruct Rlt_dec; [easy |]. rewrite sqrt_0. apply sqrt_pos.
Qed.

Lemma entropy_integral_le {Z I} (F : I -> Z -> R) {m} (s : sample Z m) a b g J :
  entropy_at_most F s a b g -> lower_sums_at_most (fun u => sqrt (g u)) a b J ->
  entropy_integral_at_most F s a b J.
Proof.
  intros entropy small. exists (fewest_balls (sample_distance s) F). split.
  - intros u cover%entropy. exact (fewest_balls_cover _ _ _ _ cover).
  - apply area_of_lower_sums with (3 := small); [intro; apply sqrt_pos |].
    intros u v ? ? ?. apply root_of_log_le, fewest_balls_le.
    apply (covered_mono _ _ u v (exp (g u))); [apply entropy | ..]; lra.
Qed.

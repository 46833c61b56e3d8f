(** * The inequalities of Markov, Chebyshev and Cantelli, and the union bound

    Chebyshev's is Markov's for the squared distance of a sum from its mean;
    variances add, by induction on the sample. Cantelli's is Markov's for the
    squared distance from [mu - v / epsilon].

    The union bound is for finitely many events. For countably many it is false
    for a law (CounterexamplesTails.v). *)

From Symbounds Require Export UnboundedMeans.

Theorem markov {Z} (D : law Z) X mu epsilon :
  nonnegative X -> mean_at_most D X mu -> 0 <= mu -> 0 < epsilon ->
  Pr D (fun z => X z >= epsilon) <= mu / epsilon.
Proof.
  intros ? small _ ?. apply (Pr_le_mean D _ _ small); auto using Rge_le.
Qed.

Lemma total_mean_and_variance {Z} (D : law Z) X mu v m :
  mean_and_variance D X mu v ->
  mean_and_variance (iid D m) (fun s => total X s) (INR m * mu) (INR m * v).
Proof.
  intros moments. induction m as [| m IH]; intros u.
  { apply mean_at_most_point. cbn. lra. }
  apply mean_at_most_independent
    with (h := fun z => (X z - (u - INR m * mu)) ^ 2 + INR m * v).
  - intros z. apply (mean_at_most_mono _ _ _ (IH (u - X z))); [| lra].
    intros s. cbn [total]. lra.
  - apply (mean_at_most_affine _ 1 (INR m * v) _ _ (moments (u - INR m * mu)));
      intros; rewrite ?S_INR; lra.
Qed.

Theorem chebyshev {Z} (D : law Z) X mu m variance epsilon :
  mean_and_variance D X mu variance ->
  1 <= INR m -> 0 <= variance -> 0 < epsilon ->
  Pr (iid D m) (fun s => Rabs (mean X s - mu) >= epsilon)
  <= variance / (INR m * epsilon ^ 2).
Proof.
  intros moments size _ positive.
  rewrite (Pr_le_mean _ ((INR m * epsilon) ^ 2) _
             (total_mean_and_variance D X mu _ m moments (INR m * mu))).
  - right. field. lra.
  - intros s. apply pow2_ge_0.
  - apply pow_lt. nra.
  - intros s far. rewrite total_of_mean by easy.
    assert (epsilon ^ 2 <= (mean X s - mu) ^ 2) by (split_Rabs; nra).
    pose proof (pow2_ge_0 (INR m)). nra.
Qed.

Theorem cantelli {Z} (D : law Z) X mu variance epsilon :
  mean_and_variance D X mu variance -> 0 <= variance -> 0 < epsilon ->
  Pr D (fun z => X z - mu >= epsilon) <= variance / (variance + epsilon ^ 2).
Proof.
  intros moments nonneg positive.
  assert (0 <= variance / epsilon) by now apply div_nonneg.
  rewrite (Pr_le_mean _ ((epsilon + variance / epsilon) ^ 2) _
             (moments (mu - variance / epsilon))).
  - right. field. nra.
  - intros z. apply pow2_ge_0.
  - apply pow_lt. lra.
  - intros z far. apply pow_incr. lra.
Qed.

Lemma expect_square_distance {Z} (D : law Z) X c : bounded X ->
  D (fun z => (X z - c) ^ 2) = D (fun z => (X z - D X) ^ 2) + (D X - c) ^ 2.
Proof.
  intros. rewrite (expect_ext D _ (fun z =>
    (X z - D X) ^ 2 + (2 * (D X - c) * X z + (c ^ 2 - D X ^ 2))))
    by (intros; ring).
  rewrite expect_add, expect_affine by boundedness. ring.
Qed.

(** For a bounded variable the hypothesis is the usual one. *)
Lemma bounded_mean_and_variance {Z} (D : law Z) X v :
  bounded X -> variance_at_most D X v -> mean_and_variance D X (D X) v.
Proof.
  unfold variance_at_most. intros bounded_X small u.
  rewrite mean_at_most_bounded, expect_square_distance by boundedness. lra.
Qed.

Lemma Pr_union_le {Z I} (D : law Z) (A : I -> Z -> Prop) N p :
  count_at_most I N -> rare_events D A p -> 0 <= p ->
  Pr D (fun z => exists i, A i z) <= N * p.
Proof.
  intros (l & few & all) rare nonneg.
  transitivity (INR (length l) * p); [| nra].
  rewrite <- (Pr_exists_le D A) by auto. apply Pr_mono. intros z [i ?]. eauto.
Qed.

Theorem union_bound {Z I} (D : law Z) (A : I -> Z -> Prop) N p :
  count_at_most I N -> rare_events D A p -> 0 <= p ->
  Pr D (fun z => indicator (exists i, A i z) >= 1) <= N * p.
Proof.
  intros. rewrite <- (Pr_union_le D A) by easy. apply Pr_mono. intros z.
  unfold indicator. destruct decide; [easy | lra].
Qed.

(** * The rules for the mean of an unbounded function

    [mean_at_most] is monotone, scales, adds, and passes through [bind]. That
    gives Markov's inequality, and multiplies moment generating functions,
    with no infinity and no integrability goal.

    A law is not continuous along events, so a limit is always taken in the
    bound. [le_at_limit] does that. *)

From Symbounds Require Export DefinitionsTails HoeffdingLemma BinomialSums.
From Symbounds Require Export ListTotals.

Lemma le_of_slack x y : (forall eta, 0 < eta -> x <= y + eta) -> x <= y.
Proof.
  intros near. apply Rnot_lt_le. intros ?. specialize (near ((x - y) / 2)). lra.
Qed.

Lemma le_at_limit (f : R -> R) p a b slope : derivable_pt_lim f b slope ->
  a < b -> (forall x, a < x < b -> p <= f x) -> p <= f b.
Proof.
  intros smooth room below. apply le_of_slack. intros eta slack.
  destruct (derivable_continuous_pt f b (exist _ slope smooth) eta slack)
    as (h & positive & close).
  set (x := Rmax ((a + b) / 2) (b - h / 2)).
  assert (a < x < b /\ b - h < x) by (unfold x, Rmax; destruct Rle_dec; lra).
  assert (Rabs (f x - f b) < eta).
  { apply close. split; [split; [easy | lra] |].
    change (Rabs (x - b) < h). split_Rabs; lra. }
  specialize (below x). split_Rabs; lra.
Qed.

Lemma ln_below_tangent x : 0 < x -> ln x <= x - 1.
Proof. intros. pose proof (exp_ineq1_le (ln x)). rewrite exp_ln in *; lra. Qed.

Lemma ln_inverse_positive delta : 0 < delta < 1 -> 0 < ln (1 / delta).
Proof.
  intros. rewrite ln_div by lra. pose proof (ln_increasing delta 1). lra.
Qed.

Lemma exp_opp_ln_inverse delta : 0 < delta -> exp (- ln (1 / delta)) = delta.
Proof.
  intros. rewrite ln_div, ln_1 by lra. rewrite <- (exp_ln delta) at 2 by easy.
  f_equal. ring.
Qed.

Lemma sum_below_nonneg n f :
  (forall k, (k < n)%nat -> 0 <= f k) -> 0 <= sum_below n f.
Proof.
  intros nonneg%sum_below_mono. rewrite sum_below_const in nonneg. lra.
Qed.

Lemma le_sum_below n f k :
  (forall j, 0 <= f j) -> (k < n)%nat -> f k <= sum_below n f.
Proof.
  intros nonneg. induction 1 as [| n _ IH]; cbn.
  - pose proof (sum_below_nonneg k f (fun j _ => nonneg j)). lra.
  - specialize (nonneg n). lra.
Qed.

Lemma total_of_mean {Z} (g : Z -> R) {m} (s : sample Z m) :
  1 <= INR m -> total g s = INR m * mean g s.
Proof. intros. unfold mean. field. lra. Qed.

Lemma bounded_truncation {Z} (f : Z -> R) low M :
  (forall z, low <= f z) -> bounded (fun z => Rmin (f z) M).
Proof.
  intros above. apply (in_range_bounded _ (Rmin low M) M). intros z.
  split; [apply Rle_min_compat_r, above | apply Rmin_r].
Qed.

Section Rules.
Context {Z : Type} (D : law Z).
Implicit Types f g : Z -> R.

Lemma mean_at_most_bounded f c : bounded f -> mean_at_most D f c <-> D f <= c.
Proof.
  intros bounded_f. split; [intros small; apply small; [easy | intros; lra] |].
  intros small g bounded_g below. rewrite <- small. now apply expect_mono.
Qed.

(** It is the textbook's "every truncation has a mean of at most [c]". *)
Lemma mean_at_most_truncations f c : (forall z, 0 <= f z) ->
  mean_at_most D f c <-> forall M, D (fun z => Rmin (f z) M) <= c.
Proof.
  intros nonneg. split.
  - intros small M. apply small; eauto using bounded_truncation, Rmin_l.
  - intros small g [M range] below. rewrite <- (small M).
    apply expect_mono; [now exists M | eauto using bounded_truncation |].
    intros z. apply Rmin_glb; [apply below | apply range].
Qed.

Lemma mean_at_most_const f c : (forall z, f z <= c) -> mean_at_most D f c.
Proof.
  intros small g bounded_g below. apply expect_le; [easy |].
  intros z. now rewrite below.
Qed.

Lemma mean_at_most_mono {f c} f' c' :
  mean_at_most D f c -> (forall z, f' z <= f z) -> c <= c' ->
  mean_at_most D f' c'.
Proof.
  intros small under larger g bounded_g below. rewrite <- larger.
  apply small; [easy |]. intros z. now rewrite below.
Qed.

(** For any [f'] under [a f + b]. *)
Lemma mean_at_most_affine {f c} a b f' c' :
  mean_at_most D f c -> 0 <= a ->
  (forall z, f' z <= a * f z + b) -> a * c + b <= c' -> mean_at_most D f' c'.
Proof.
  intros small [positive | <-] under larger.
  2: { apply mean_at_most_const. intros z. specialize (under z). lra. }
  intros g bounded_g below.
  assert (scaled : D (fun z => (g z - b) / a) <= c).
  { apply small; [boundedness |]. intros z. generalize (below z) (under z).
    rewrite div_le_iff; lra. }
  rewrite expect_div, expect_sub, expect_const, div_le_iff in scaled by routine.
  lra.
Qed.

Lemma mean_at_most_add f f' c c' :
  (forall z, 0 <= f z) -> (forall z, 0 <= f' z) ->
  mean_at_most D f c -> mean_at_most D f' c' ->
  mean_at_most D (fun z => f z + f' z) (c + c').
Proof.
  intros nonneg nonneg' small small' g [M range] below.
  rewrite mean_at_most_truncations in small, small' by easy.
  pose proof (bounded_truncation f 0 M nonneg).
  pose proof (bounded_truncation f' 0 M nonneg').
  transitivity (D (fun z => Rmin (f z) M + Rmin (f' z) M)).
  - apply expect_mono; [now exists M | now apply bounded_add |]. intros z.
    generalize (range z) (below z) (nonneg z) (nonneg' z).
    unfold Rmin. repeat destruct (Rle_dec _ _); lra.
  - rewrite expect_add by easy. now apply Rplus_le_compat.
Qed.

Lemma mean_at_most_list {K} (f : K -> Z -> R) c l :
  (forall k z, 0 <= f k z) -> (forall k, mean_at_most D (f k) c) ->
  mean_at_most D (fun z => list_total (fun k => f k z) l) (INR (length l) * c).
Proof.
  intros nonneg each. rewrite <- list_total_const. induction l as [| k l IH].
  - apply mean_at_most_const. intros. apply Rle_refl.
  - apply mean_at_most_add; auto using list_total_nonneg.
Qed.

(** Markov's inequality, for any event on which [f] is large. *)
Lemma Pr_le_mean {f c} a (A : Z -> Prop) :
  mean_at_most D f c -> (forall z, 0 <= f z) -> 0 < a ->
  (forall z, A z -> a <= f z) -> Pr D A <= c / a.
Proof.
  intros small nonneg positive large. apply le_div_iff; [easy |].
  unfold Pr. rewrite Rmult_comm, <- expect_scale by boundedness.
  apply small; [boundedness |]. intros z. unfold indicator.
  destruct (decide (A z)) as [inside | _];
    [specialize (large z inside) | specialize (nonneg z)]; lra.
Qed.

Lemma Pr_le_mean_exp {f c} a (A : Z -> Prop) :
  mean_at_most D (fun z => exp (f z)) (exp c) -> (forall z, A z -> a <= f z) ->
  Pr D A <= exp (c - a).
Proof.
  intros small large. unfold Rminus. rewrite exp_plus, exp_Ropp.
  apply (Pr_le_mean _ _ small); auto using exp_nonneg, exp_pos, exp_le.
Qed.

Lemma mean_exp_shift {f c} b f' c' :
  mean_at_most D (fun z => exp (f z)) (exp c) ->
  (forall z, f' z <= b + f z) -> b + c <= c' ->
  mean_at_most D (fun z => exp (f' z)) (exp c').
Proof.
  intros small under larger.
  apply (mean_at_most_affine (exp b) 0 _ _ small (exp_nonneg b)); intros;
    rewrite Rplus_0_r, <- exp_plus; now apply exp_le.
Qed.

Lemma Pr_exists_le {K} (A : K -> Z -> Prop) p l :
  (forall k, In k l -> Pr D (A k) <= p) ->
  Pr D (fun z => exists k, In k l /\ A k z) <= INR (length l) * p.
Proof.
  rewrite <- list_total_const. induction l as [| k l IH]; intros each.
  { rewrite Pr_impossible; [apply Rle_refl | now intros z [k [[] _]]]. }
  transitivity (Pr D (fun z => A k z \/ exists j, In j l /\ A j z)).
  - apply Pr_mono. intros z (j & [<- | ?] & ?); eauto.
  - rewrite Pr_or_le. apply Rplus_le_compat; auto with datatypes.
Qed.
End Rules.

(** The tower rule. It needs no Fubini: the inner mean of a bounded function is
    itself a bounded function, and lies under [h]. *)
Lemma mean_at_most_bind {X Z} (D : law X) (K : X -> law Z) f h c :
  (forall x, mean_at_most (K x) f (h x)) -> mean_at_most D h c ->
  mean_at_most (bind D K) f c.
Proof.
  intros inner outer g bounded_g below.
  apply outer; [boundedness |]. intros x. now apply inner.
Qed.

Lemma mean_at_most_point {Z} (z : Z) f c :
  f z <= c -> mean_at_most (point z) f c.
Proof. intros small g _ below. cbn. now rewrite below. Qed.

Lemma mean_at_most_image {X Z} (D : law X) (h : X -> Z) f c :
  mean_at_most D (fun x => f (h x)) c ->
  mean_at_most (bind D (fun x => point (h x))) f c.
Proof. apply mean_at_most_bind. intros. apply mean_at_most_point, Rle_refl. Qed.

Lemma mean_at_most_independent {Z} (laws : nat -> law Z) m f h c :
  (forall z, mean_at_most (independent laws m) (fun s => f (z ::: s)) (h z)) ->
  mean_at_most (laws m) h c -> mean_at_most (independent laws (S m)) f c.
Proof.
  intros inner. apply mean_at_most_bind. intros z. now apply mean_at_most_image.
Qed.

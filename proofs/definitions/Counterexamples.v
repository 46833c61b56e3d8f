(** * Why three theorems carry a measurability hypothesis

    A [law] is only finitely additive. So it may be one on the whole numbers
    that gives no mass to any finite set, such as the limit along a free
    ultrafilter. (That such a law exists takes the axiom of choice, and is shown
    in MeasureExtension.v.)

    Under it, [chernoff_kl] fails without [regular_variable], [pac_bayes_kl]
    without [prior_continuous], and [stability] without [resamplable]. Each
    fails on every sample. No probability measure behaves in this way. *)

From Symbounds Require Export Regularity Stability.

Lemma kl_inverse_below_1 q t : 0 <= q < 1 -> kl_inverse q t < 1.
Proof.
  intros range. set (c := (t + ln 2) / (1 - q)). pose proof (exp_pos (- c)).
  apply Rle_lt_trans with (Rmax q (1 - exp (- c))); [| apply Rmax_lub_lt; lra].
  apply kl_inverse_le_of_rates; [lra | apply Rmax_l |]. intros p between small.
  rewrite <- Rmax_r. apply Rnot_lt_le. intros close.
  assert (tiny : ln (coin_mgf c p) < ln (2 * exp (- c))).
  { apply ln_increasing; [apply coin_mgf_positive | unfold coin_mgf]; nra. }
  rewrite ln_mult, ln_exp in tiny by lra.
  assert (c * (1 - q) = t + ln 2) by (unfold c; field; lra).
  specialize (small c). unfold rate in small. lra.
Qed.

Lemma never_confident {Z} (D : law Z) delta (A : Z -> Prop) :
  delta < 1 -> (forall z, ~ A z) -> ~ with_confidence D delta A.
Proof. intros. unfold with_confidence. rewrite Pr_impossible by easy. lra. Qed.

Section Escaping.
Context (D : law nat).
Hypothesis escapes : forall n, Pr D (fun z => (n < z)%nat) = 1.

(** ** A variable that is always below 1 and has mean 1 *)

Let X z := 1 - / (INR z + 1).

Let X_below z : 0 <= X z < 1.
Proof.
  pose proof (pos_INR z). unfold X.
  assert (0 < 1 / (INR z + 1) <= 1); [| lra].
  split; [apply lt_div_iff | apply div_le_iff]; lra.
Qed.

Let X_range : in_range X 0 1.
Proof. intros z. specialize (X_below z). lra. Qed.

Let X_mean : D X = 1.
Proof.
  assert (above : forall n, X n <= D X).
  { intros n. rewrite <- (Rmult_1_r (X n)), <- (escapes n).
    unfold Pr. rewrite <- expect_scale by boundedness.
    apply expect_mono; try boundedness. intros z. unfold indicator.
    destruct (decide _) as [later%lt_INR |]; [| specialize (X_range z); lra].
    pose proof (pos_INR n). rewrite Rmult_1_r.
    apply Rplus_le_compat_l, Ropp_le_contravar, Rinv_le_contravar; lra. }
  destruct (expect_between _ D X 0 1 X_range) as [_ [less | one]]; [| easy].
  destruct (INR_unbounded (1 / (1 - D X))) as [n large%div_lt_iff]; [| lra].
  assert (1 - D X <= 1 / (INR n + 1)) as small%le_div_iff;
    [specialize (above n); unfold X in above at 1 | | pose proof (pos_INR n)];
    lra.
Qed.

Let above_kl_inverse (s : sample nat 1) t : ~ D X <= kl_inverse (mean X s) t.
Proof.
  rewrite X_mean. apply Rlt_not_le, kl_inverse_below_1.
  rewrite (sample_S s), (sample_0 (older s)). specialize (X_below (newest s)).
  unfold mean. cbn. lra.
Qed.

Theorem chernoff_kl_needs_regularity :
  exists X, in_range X 0 1 /\ forall delta, delta < 1 ->
    ~ with_confidence (iid D 1) delta (fun s =>
        D X <= kl_inverse (mean X s) (ln (1 / delta) / INR 1)).
Proof. exists X. auto using never_confident. Qed.

Theorem pac_bayes_kl_needs_continuity :
  exists F, class_in_range F 0 1 /\ prior_swappable D F (point tt) 1 /\
    forall delta, delta < 1 ->
    ~ with_confidence (iid D 1) delta (fun s => forall Q : posterior (point tt),
        posterior_risk D F Q
        <= kl_inverse (posterior_emp_risk F Q s)
             ((divergence Q + ln (2 * sqrt (INR 1) / delta)) / INR 1)).
Proof.
  exists (fun _ => X). split; [easy | split].
  - apply finite_prior_swappable;
      [apply point_finitely_supported | easy | cbn; lra].
  - intros delta level. apply never_confident; [easy |]. intros s holds.
    destruct (posterior_inhabited (point tt)) as [Q]. specialize (holds Q).
    unfold posterior_risk, posterior_emp_risk in holds.
    rewrite 2 expect_const in holds. now apply above_kl_inverse in holds.
Qed.

(** ** A stable algorithm whose loss is the share of training points below *)

Let below (z x : nat) := indicator (x < z)%nat.
Let rank {m} (s : sample nat m) z := mean (below z) s.

Let below_range z : in_range (below z) 0 1 := fun x => indicator_range _.

Let rank_risk {m} (s : sample nat m) : 1 <= INR m -> D (rank s) = 1.
Proof.
  intros size. unfold rank, mean, below. rewrite expect_div by boundedness.
  enough (all : D (fun z => total (fun x => indicator (x < z)%nat) s) = INR m)
    by (rewrite all; field; lra).
  clear size. induction s as [| k x s IH]; [apply (expect_const D 0) |].
  rewrite S_INR, <- IH, <- (escapes x), Rplus_comm.
  apply expect_add; boundedness.
Qed.

Let ordered_pairs {m} (s : sample nat m) :
  total (fun z => total (below z) s) s <= INR m ^ 2 / 2.
Proof.
  induction s as [| k x s IH]; [cbn; lra |].
  assert (one_way : total (fun z => below x z + below z x) s <= INR k * 1).
  { rewrite <- (total_const 1 s). apply total_mono. intros z _.
    unfold below, indicator. repeat destruct (decide _); (lra || lia). }
  rewrite S_INR. cbn [total]. rewrite total_add in *.
  replace (below x x) with 0 by (symmetry; apply indicator_false; lia).
  change (fun z => below x z) with (below x) in one_way. lra.
Qed.

Theorem stability_needs_resampling m :
  INR m = 100 ->
  exists F, class_in_range F 0 1 /\ stable F (fun s => s) (1 / INR m) /\
    ~ with_confidence (iid D m) (exp (- 1)) (fun s =>
        D (F s) <= mean (F s) s + 1 / INR m
                   + (2 * INR m * (1 / INR m) + 1)
                     * sqrt (ln (1 / exp (- 1)) / (2 * INR m))).
Proof.
  intros size. exists (@rank m). split; [| split].
  - intros s z. apply mean_between; [lra | easy].
  - intros k x s z within. rewrite <- (Rminus_0_r 1).
    now apply (mean_differences _ 0 1 m (below_range z)).
  - apply never_confident; [rewrite <- exp_0; apply exp_increasing; lra |].
    intros s. rewrite rank_risk, ln_div, ln_1, ln_exp by (apply exp_pos || lra).
    assert (mean (rank s) s <= 1 / 2).
    { pose proof (ordered_pairs s) as pairs. unfold rank, mean.
      rewrite (total_ext _ (fun z => / INR m * total (below z) s)), total_scale
        by (intros; lra).
      rewrite size in *. lra. }
    assert (sqrt ((0 - - 1) / (2 * 100)) <= 1 / 10) by (apply sqrt_le; lra).
    rewrite size. lra.
Qed.
End Escaping.

(** * Posteriors and the change of measure

    Donsker and Varadhan: E_Q f <= KL(Q || P) + ln E_P exp f. It is Young's
    inequality r x <= r ln r - r + exp x, applied to the truncated density and
    carried to the limit.

    Any bounded density of mean 1 gives a posterior, so under a prior of finite
    support every law with finite divergence is one. *)

From Symbounds Require Export KLInverse.

Lemma young_inequality_density r x : 0 <= r -> r * x <= r * ln r - r + exp x.
Proof.
  intros nonneg. pose proof (young_inequality r 1 x nonneg Rlt_0_1) as young.
  replace (r / 1) with r in young; lra.
Qed.

Lemma bounded_entropy {I} (r : I -> R) M :
  in_range r 0 M -> bounded (fun i => r i * ln (r i)).
Proof.
  intros range. apply (in_range_bounded _ (-1) (M * M)). intros i.
  specialize (range i). split.
  - pose proof (young_inequality_density (r i) 0) as young.
    rewrite exp_0 in young. lra.
  - destruct range as [[positive | <-] below]; [| nra].
    pose proof (exp_ineq1_le (ln (r i))) as tangent.
    rewrite exp_ln in tangent by easy. nra.
Qed.

Lemma eventually_constant_limit (u : nat -> R) M l :
  (forall n, M <= INR n -> u n = l) -> Un_cv u l.
Proof.
  intros constant epsilon positive. destruct (INR_unbounded M) as [N large].
  exists N. intros n later%le_INR. rewrite constant, R_dist_eq; lra.
Qed.

Section Posteriors.
Context {I : Type} (P : law I).

Lemma change_of_measure_normalised (Q : posterior P) f :
  bounded f -> P (fun i => exp (f i - 1)) <= 1 -> Q f <= divergence Q + 1.
Proof.
  intros bounded_f normalised.
  refine (Rle_cv_lim _ (density_limit P Q f bounded_f)
            (CV_plus _ (fun _ => 1) _ _ (divergence_limit P Q) _));
    [| now apply (eventually_constant_limit _ 0)].
  intros n. set (r i := Rmin (density Q i) (INR n)).
  assert (range : in_range r 0 (INR n)).
  { split; [apply Rmin_glb; [apply density_nonneg | apply pos_INR] |].
    apply Rmin_r. }
  pose proof (bounded_entropy r _ range) as entropy.
  change (P (fun i => r i * f i) <= P (fun i => r i * ln (r i)) + 1).
  transitivity (P (fun i => r i * ln (r i) + exp (f i - 1))).
  - apply expect_mono; [boundedness | apply bounded_add; routine |]. intros i.
    pose proof (young_inequality_density (r i) (f i - 1) (proj1 (range i))).
    lra.
  - rewrite expect_add by routine. lra.
Qed.

Theorem change_of_measure (Q : posterior P) f K :
  bounded f -> 0 < K -> P (fun i => exp (f i)) <= K ->
  Q f <= divergence Q + ln K.
Proof.
  intros bounded_f positive moment.
  enough (shifted : Q (fun i => 1 * f i + (1 - ln K)) <= divergence Q + 1)
    by (rewrite expect_affine in shifted by easy; lra).
  apply change_of_measure_normalised; [boundedness |].
  rewrite (expect_ext _ _ (fun i => exp (f i) / K)).
  - rewrite expect_div by boundedness. apply div_le_iff; lra.
  - intros i. replace (_ - 1) with (f i + - ln K) by ring.
    now rewrite exp_plus, exp_Ropp, exp_ln.
Qed.

Lemma divergence_nonneg (Q : posterior P) : 0 <= divergence Q.
Proof.
  pose proof (change_of_measure Q (fun _ => 0) 1 (bounded_const 0)) as change.
  rewrite !expect_const, exp_0, ln_1 in change. lra.
Qed.

Section BoundedDensity.
Context (r : I -> R) (M : R) (range : in_range r 0 M) (mass : P r = 1).

Definition reweighted : law I.
Proof.
  refine {| expect f := P (fun i => r i * f i) |}.
  - intros f a b between. fold (in_range f a b) in between.
    rewrite <- (Rmult_1_r a), <- (Rmult_1_r b), <- mass.
    rewrite <- !expect_scale by boundedness.
    split; apply expect_mono; try boundedness; intros i;
      generalize (between i) (range i); nra.
  - intros c f g ? ?. rewrite <- expect_linear by boundedness.
    apply expect_ext. intros i. ring.
Defined.

Definition posterior_of_density : posterior P.
Proof.
  assert (untruncated : forall i n, M <= INR n -> Rmin (r i) (INR n) = r i).
  { intros i n large. apply Rmin_left. specialize (range i). lra. }
  refine {| posterior_law := reweighted; density := r;
            divergence := P (fun i => r i * ln (r i)) |};
    [apply range | intros f _ |]; apply (eventually_constant_limit _ M);
    intros n large; apply (expect_ext P); intros i; now rewrite untruncated.
Defined.
End BoundedDensity.

Lemma posterior_inhabited : inhabited (posterior P).
Proof.
  constructor. apply (posterior_of_density (fun _ => 1) 1), expect_const.
  intros i. lra.
Qed.
End Posteriors.

Section Risks.
Context {Z I : Type} (F : I -> Z -> R) (Q : law I).
Hypothesis range : class_in_range F 0 1.

Lemma posterior_risk_range D : 0 <= posterior_risk D F Q <= 1.
Proof. apply expect_between. intros i. apply expect_between, range. Qed.

Lemma posterior_emp_risk_range {m} (s : sample Z m) :
  1 <= INR m -> 0 <= posterior_emp_risk F Q s <= 1.
Proof. intros size. apply expect_between. intros i. now apply mean_between. Qed.
End Risks.

(** Jensen's inequality: [rate] is convex. *)
Section Convexity.
Context {I : Type} (c : R) (q p : I -> R).
Hypotheses (nonneg : 0 <= c) (q_range : in_range q 0 1).
Hypothesis p_range : in_range p 0 1.

Let bounded_log : bounded (fun i => ln (coin_mgf c (p i))).
Proof.
  apply (in_range_bounded _ (- c) 0). intros i. now apply ln_coin_mgf_range.
Qed.

Lemma bounded_rate : bounded (fun i => rate c (q i) (p i)).
Proof. apply bounded_add; [boundedness | now apply bounded_opp]. Qed.

Lemma rate_expect_le (Q : law I) :
  rate c (Q q) (Q p) <= Q (fun i => rate c (q i) (p i)).
Proof.
  unfold rate. rewrite expect_sub, expect_scale by routine.
  apply Rplus_le_compat_l, Ropp_le_contravar, exp_le_inv.
  rewrite exp_ln by now apply coin_mgf_positive, expect_between.
  rewrite exp_expect_le by easy.
  rewrite (expect_ext _ _ (fun i => (exp (- c) - 1) * p i + 1)).
  - rewrite expect_affine by boundedness. unfold coin_mgf. lra.
  - intros i. rewrite exp_ln by now apply coin_mgf_positive.
    unfold coin_mgf. ring.
Qed.
End Convexity.

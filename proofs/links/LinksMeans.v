(** * Step lemmas: Jensen, Hoeffding's lemma, independence and signs *)

From Symbounds Require Export Functionals.
From Symbounds Require Import Massart.

(** ** Jensen's inequality, each time by the tangent at the mean *)

Theorem jensen_for_exp (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  of_mass A C L 1 -> C f -> C (fun x => exp (f x)) ->
  exp (L f) <= L (fun x => exp (f x)).
Proof.
  intros mean ? ?. apply (above_tangent mean _ (exp (L f)) f); try easy.
  intros x ?. pose proof (exp_above_tangent (L f) (f x)). lra.
Qed.

Theorem jensen_for_square (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  of_mass A C L 1 -> C f -> C (fun x => f x ^ 2) ->
  L f ^ 2 <= L (fun x => f x ^ 2).
Proof.
  intros mean ? ?. apply (above_tangent mean _ (2 * L f) f); try easy.
  intros x ?. pose proof (pow2_ge_0 (f x - L f)). lra.
Qed.

Lemma whole_power_above_tangent x y n : 0 <= x -> 0 <= y ->
  y ^ S n + (INR n + 1) * y ^ n * (x - y) <= x ^ S n.
Proof.
  intros. induction n as [| n IH]; [cbn; lra |]. rewrite S_INR. cbn [pow] in *.
  assert (0 <= (INR n + 1) * y ^ n * (x - y) ^ 2).
  { pose proof (pos_INR n). apply Rmult_le_pos, pow2_ge_0.
    apply Rmult_le_pos, pow_le; lra. }
  apply (Rmult_le_compat_l x) in IH; lra.
Qed.

Theorem jensen_for_whole_power (n : nat) (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  of_mass A C L 1 -> C f -> C (fun x => f x ^ n) ->
  (forall x, A x -> 0 <= f x) -> L f ^ n <= L (fun x => f x ^ n).
Proof.
  intros mean ? ? nonneg. destruct n as [| n].
  { apply (above_tangent mean _ 0 f); try easy. intros. cbn. lra. }
  apply (above_tangent mean _ ((INR n + 1) * L f ^ n) f); try easy.
  intros x ?. apply whole_power_above_tangent; [auto |].
  now apply (is_positive _ _ _ (proj1 mean)).
Qed.

Theorem jensen_for_large_power (p : R) (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  of_mass A C L 1 -> C f -> C (fun x => Rpower (f x) p) ->
  (forall x, A x -> 0 < f x) -> 0 < L f -> 1 <= p ->
  Rpower (L f) p <= L (fun x => Rpower (f x) p).
Proof.
  intros mean ? ? positive ? large.
  apply (above_tangent mean _ (Rpower (L f) p * p / L f) f); try easy.
  intros x ?. rewrite (power_rescaled (f x) (L f)) by auto.
  eapply Rle_trans; [| apply Rmult_le_compat_l, power_above_tangent];
    [apply Req_le; field; lra | apply exp_nonneg | | easy].
  apply Rdiv_lt_0_compat; auto.
Qed.

Theorem jensen_for_small_power (p : R) (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  of_mass A C L 1 -> C f -> C (fun x => Rpower (f x) p) ->
  (forall x, A x -> 0 < f x) -> 0 < L f -> 0 <= p -> p <= 1 ->
  L (fun x => Rpower (f x) p) <= Rpower (L f) p.
Proof.
  intros mean ? ? positive ? ? ?.
  apply (below_tangent mean _ (Rpower (L f) p * p / L f) f); try easy.
  intros x ?. rewrite (power_rescaled (f x) (L f)) by auto.
  eapply Rle_trans; [apply Rmult_le_compat_l, power_below_tangent |];
    [apply exp_nonneg | | easy | apply Req_le; field; lra].
  apply Rdiv_lt_0_compat; auto.
Qed.

Theorem jensen_for_log (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  of_mass A C L 1 -> C f -> C (fun x => ln (f x)) ->
  (forall x, A x -> 0 < f x) -> 0 < L f -> L (fun x => ln (f x)) <= ln (L f).
Proof.
  intros mean ? ? positive ?.
  apply (below_tangent mean _ (/ L f) f); try easy.
  intros x ?. assert (tangent : ln (f x / L f) <= f x / L f - 1)
    by (apply ln_below_tangent, Rdiv_lt_0_compat; auto).
  rewrite ln_div in tangent by auto.
  replace (/ L f * (f x - L f)) with (f x / L f - 1) by (field; lra). lra.
Qed.

Theorem jensen_for_root (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  of_mass A C L 1 -> C f -> C (fun x => sqrt (f x)) ->
  (forall x, A x -> 0 <= f x) -> L (fun x => sqrt (f x)) <= sqrt (L f).
Proof.
  intros mean ? ? nonneg. apply le_sqrt.
  destruct (sees_only _ _ _ (proj1 mean) f (fun x => sqrt (f x) ^ 2)) as [-> ?].
  - intros. rewrite pow2_sqrt; auto.
  - apply (jensen_for_square A C L (fun x => sqrt (f x))); auto.
Qed.

Theorem hoeffding_lemma_for_means (a b c : R) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  expectation C L -> C f -> C (fun x => exp (c * f x)) ->
  (forall x, anything x -> a <= f x) -> (forall x, anything x -> f x <= b) ->
  L (fun x => exp (c * f x)) <= exp (c * L f + c ^ 2 * (b - a) ^ 2 / 8).
Proof.
  intros mean own%(@valued_own C L) admitted low high.
  destruct (valued_multiple (proj1 mean) c _ _ own) as [? <-].
  rewrite <- (pow2_abs c), <- Rpow_mult_distr.
  apply (mean_of_exp_le mean (fun x => c * f x) (Rmin (c * a) (c * b)));
    try easy.
  intros x ?. assert (a <= f x <= b) by auto.
  unfold Rmin. destruct Rle_dec; split_Rabs; nra.
Qed.

(** ** Independence *)

Theorem pair_factorised (C : (R -> R) -> Prop) (L : (R -> R) -> R) (f g h
    u : R -> R) :
  independent_pair C L f g -> C (fun x => h (f x)) -> C (fun x => u (g x)) ->
  C (fun x => h (f x) * u (g x)) /\ L (fun x => h (f x) * u (g x)) = L (fun x =>
    h (f x)) * L (fun x => u (g x)).
Proof. intros independent. apply independent. Qed.

Theorem family_factorised (A : R -> Prop) (C : (R -> R) -> Prop)
    (F : R -> R -> R) (L : (R -> R) -> R) (X : R -> R -> R) :
  independent_family C L A X -> (forall i, A i -> C (fun x => F i (X i x))) ->
  C (fun x => product_over A (fun i => F i (X i x))) /\ L (fun x => product_over
    A (fun i => F i (X i x))) = product_over A (fun i => L (fun x => F i (X i
    x))).
Proof. intros independent. apply independent. Qed.

Theorem two_of_a_family (i j : R) (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (X : R -> R -> R) :
  expectation C L -> finite_set A -> independent_family C L A X -> A i ->
  A j -> i <> j -> independent_pair C L (fun x => X i x) (fun x => X j x).
Proof.
  intros mean [l listed] independent has_i has_j apart g h admitted_g
    admitted_h.
  set (only k (v : R) x := if Req_EM_T x k then v else 1).
  assert (two : forall u v, product_over A (fun x => only i u x * only j v x) =
    u * v).
  { intros. unfold only. rewrite (product_over_list _ _ l), multiplied_product,
      !multiplied_one; try easy; now apply listed. }
  assert (each : forall k, @valued C L
    (fun w => only i (g (X k w)) k * only j (h (X k w)) k)
    (only i (L (fun w => g (X i w))) k * only j (L (fun w => h (X j w))) k)).
  { intros k. unfold only.
    destruct (Req_EM_T k i) as [-> | _]; destruct Req_EM_T as [-> | _].
    - easy.
    - apply (valued_as (proj1 mean) _ _ _ _ (valued_own _ admitted_g)); intros;
        ring.
    - apply (valued_as (proj1 mean) _ _ _ _ (valued_own _ admitted_h)); intros;
        ring.
    - apply (valued_constant mean). }
  pose proof (independent (fun k y => only i (g y) k * only j (h y) k)
    (fun k _ => proj1 (each k))) as factorised.
  apply (valued_as (proj1 mean) _ _ _ _ factorised).
  - intros w _. rewrite <- (two (g _)). f_equal. apply same_function. intros k.
    unfold only. now repeat destruct Req_EM_T; subst.
  - rewrite <- two. f_equal. apply same_function. intros k. apply each.
Qed.

Lemma valued_variance {C L} f : expectation C L -> C f ->
  C (fun x => f x * f x) ->
  L (fun x => (f x - L f) ^ 2) = L (fun x => f x * f x) - L f * L f.
Proof.
  intros mean admitted squares%(@valued_own C L).
  eapply (valued_as (proj1 mean)); [apply
    (valued_sum (proj1 mean) _ _ _ _ squares
    (valued_line mean (L f * L f) (-2 * L f) f admitted)) | |]; intros; cbn;
      ring.
Qed.

Theorem variance_of_uncorrelated_sum (A : R -> Prop) (C : (R -> R) -> Prop)
    (F : R -> R -> R) (L : (R -> R) -> R) :
  expectation C L -> finite_set A -> (forall i, A i -> C (fun x => F i x)) ->
  (forall i, A i -> forall j, A j -> C (fun x => F i x * F j x) /\ (i <> j -> L
    (fun x => F i x * F j x) = L (fun x => F i x) * L (fun x => F j x))) ->
  L (fun x => (sum_over A (fun i => F i x) - L (fun x => sum_over A (fun i => F
    i x))) ^ 2) = sum_over A (fun i => L (fun x => (F i x - L (fun x => F i x))
    ^ 2)).
Proof.
  intros mean [l listed] each pairs. pose proof (proj1 mean) as linear.
  rewrite (sum_over_list _ _ l listed).
  rewrite (same_function _ _ (fun x => sum_over_list _ (fun i => F i x) l
    listed)).
  erewrite (same_function (fun x => (sum_over _ _ - _) ^ 2))
    by (intros; now rewrite (sum_over_list _ _ l listed)).
  assert (within : forall i, In i l -> A i) by apply listed.
  destruct listed as [distinct _].
  assert (sums : forall l, (forall i, In i l -> A i) ->
    @valued C L (fun x => list_total (fun i => F i x) l)
      (list_total (fun i => L (fun x => F i x)) l)).
  { intros. apply (valued_list linear (fun i x => F i x)). auto. }
  enough (squares : @valued C L
    (fun x => list_total (fun i => F i x) l * list_total (fun i => F i x) l)
    (list_total (fun i => L (fun x => (F i x - L (fun x => F i x)) ^ 2)) l
     + list_total (fun i => L (fun x => F i x)) l ^ 2)).
  { destruct (sums l within) as [admitted value], squares as [admitted' value'].
    rewrite (valued_variance _ mean admitted admitted'), value, value'. ring. }
  induction distinct as [| i l new _ IH].
  { apply (valued_as linear _ _ _ _ (valued_zero linear)); intros; cbn; ring. }
  assert (A i /\ forall j, In j l -> A j) as [has rest] by auto with datatypes.
  assert (cross : @valued C L (fun x => F i x * list_total (fun j => F j x) l)
    (L (fun x => F i x) * list_total (fun j => L (fun x => F j x)) l)).
  { eapply (valued_as linear);
      [apply (valued_list linear (fun j x => F i x * F j x) l) | |].
    - intros j ?. apply pairs; auto.
    - intros. apply list_total_scale.
    - rewrite <- list_total_scale. apply list_total_ext. intros j ?.
      apply pairs; auto. congruence. }
  pose proof (proj1 (pairs i has i has)) as square.
  apply (valued_as linear _ _ _ _ (valued_sum linear _ _ _ _
    (valued_own _ square)
    (valued_linear linear 2 _ _ _ _ cross (IH rest)))); intros;
      cbn [list_total].
  - ring.
  - rewrite (valued_variance _ mean (each i has) square). ring.
Qed.

Theorem means_exchanged (F : R -> R -> R) (J : (R -> R -> R) -> R)
    (K : (R -> R -> R) -> Prop) (L M : (R -> R) -> R) :
  joint_mean L M K J -> K F ->
  L (fun i => M (fun x => F i x)) = M (fun x => L (fun i => F i x)).
Proof. intros joint [<- ?]%joint. easy. Qed.

(** ** Densities *)

Theorem mean_by_density (L M : (R -> R) -> R) (f g : R -> R) :
  has_density M g L -> L f = M (fun x => g x * f x).
Proof. intros density. apply density. Qed.

Theorem measure_changed (L M N : (R -> R) -> R) (f g h : R -> R) :
  has_density M g L -> has_density M h N ->
  (forall x, anything x -> h x <> 0) -> L f = N (fun x => f x * g x / h x).
Proof.
  intros first second nonzero. rewrite first, second. f_equal.
  apply same_function. intros x. field. now apply nonzero.
Qed.

(** ** Signs *)

Theorem limits_of_sign (a : R) :
  a ^ 2 = 1 -> Rabs a = 1 /\ - (1) <= a /\ a <= 1.
Proof. intros. split_Rabs; nra. Qed.

Theorem signs_turned (L N : (R -> R) -> R) (X : R -> R -> R) (u : R -> R) :
  symmetric_family L X -> (forall x, anything x -> u x ^ 2 = 1) ->
  L (fun x => N (fun i => u i * X i x)) = L (fun x => N (fun i => X i x)).
Proof. intros symmetric unit. apply symmetric. intros. now apply unit. Qed.

Theorem sign_averaged (C : (R -> R) -> Prop) (L : (R -> R) -> R) (f
    h : R -> R) :
  expectation C L -> fair_sign C L f ->
  C (fun x => h (f x)) /\ L (fun x => h (f x)) = (h 1 + h (- (1))) / 2.
Proof.
  intros mean (two_valued & admitted & centred).
  replace (- (1)) with (-1) by ring.
  apply (valued_as (proj1 mean) _ _ _ _
    (valued_line mean ((h 1 + h (-1)) / 2) ((h 1 - h (-1)) / 2) f admitted)).
  - intros x _. destruct (two_valued x) as [-> | ->]; field.
  - rewrite centred. ring.
Qed.

Theorem cosh_below_gaussian (c : R) :
  (exp c + exp (- (c))) / 2 <= exp (c ^ 2 / 2).
Proof. apply cosh_le. Qed.

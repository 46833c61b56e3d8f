(** * Step lemmas: Jensen, Hoeffding's lemma, independence and signs *)

From Symbounds Require Export Functionals.
From Symbounds Require Import Massart.

(** ** Jensen's inequality, each time by the tangent at the mean *)

Theorem jensen_for_exp (C : (R -> R) -> Prop) (L : (R -> R) -> R) (f : R -> R) :
  expectation C L -> C f -> C (fun x => exp (f x)) ->
  exp (L f) <= L (fun x => exp (f x)).
Proof.
  intros mean ? ?. apply (above_tangent mean _ (exp (L f)) f); try easy.
  intros x. pose proof (exp_above_tangent (L f) (f x)). lra.
Qed.

Theorem jensen_for_square (C : (R -> R) -> Prop) (L : (R -> R) -> R)
    (f : R -> R) :
  expectation C L -> C f -> C (fun x => f x ^ 2) ->
  L f ^ 2 <= L (fun x => f x ^ 2).
Proof.
  intros mean ? ?. apply (above_tangent mean _ (2 * L f) f); try easy.
  intros x. pose proof (pow2_ge_0 (f x - L f)). lra.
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

Theorem jensen_for_whole_power (n : nat) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  expectation C L -> C f -> C (fun x => f x ^ n) -> (forall x, 0 <= f x) ->
  L f ^ n <= L (fun x => f x ^ n).
Proof.
  intros mean ? ? nonneg. destruct n as [| n].
  { apply (above_tangent mean _ 0 f); try easy. intros. cbn. lra. }
  apply (above_tangent mean _ ((INR n + 1) * L f ^ n) f); try easy.
  intros x. apply whole_power_above_tangent; [easy |].
  now apply (is_positive _ _ _ (proj1 mean)).
Qed.

Theorem jensen_for_large_power (p : R) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  expectation C L -> C f -> C (fun x => Rpower (f x) p) ->
  (forall x, 0 < f x) -> 0 < L f -> 1 <= p ->
  Rpower (L f) p <= L (fun x => Rpower (f x) p).
Proof.
  intros mean ? ? positive ? large.
  apply (above_tangent mean _ (Rpower (L f) p * p / L f) f); try easy. intros x.
  rewrite (power_rescaled (f x) (L f)) by easy.
  eapply Rle_trans; [| apply Rmult_le_compat_l, power_above_tangent];
    [apply Req_le; field; lra | apply exp_nonneg | | easy].
  now apply Rdiv_lt_0_compat.
Qed.

Theorem jensen_for_small_power (p : R) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  expectation C L -> C f -> C (fun x => Rpower (f x) p) ->
  (forall x, 0 < f x) -> 0 < L f -> 0 <= p -> p <= 1 ->
  L (fun x => Rpower (f x) p) <= Rpower (L f) p.
Proof.
  intros mean ? ? positive ? ? ?.
  apply (below_tangent mean _ (Rpower (L f) p * p / L f) f); try easy. intros x.
  rewrite (power_rescaled (f x) (L f)) by easy.
  eapply Rle_trans; [apply Rmult_le_compat_l, power_below_tangent |];
    [apply exp_nonneg | | easy | apply Req_le; field; lra].
  now apply Rdiv_lt_0_compat.
Qed.

Theorem jensen_for_log (C : (R -> R) -> Prop) (L : (R -> R) -> R) (f : R -> R) :
  expectation C L -> C f -> C (fun x => ln (f x)) -> (forall x, 0 < f x) ->
  0 < L f -> L (fun x => ln (f x)) <= ln (L f).
Proof.
  intros mean ? ? positive ?.
  apply (below_tangent mean _ (/ L f) f); try easy. intros x.
  assert (tangent : ln (f x / L f) <= f x / L f - 1)
    by now apply ln_below_tangent, Rdiv_lt_0_compat.
  rewrite ln_div in tangent by easy.
  replace (/ L f * (f x - L f)) with (f x / L f - 1) by (field; lra). lra.
Qed.

Theorem jensen_for_root (C : (R -> R) -> Prop) (L : (R -> R) -> R)
    (f : R -> R) :
  expectation C L -> C f -> C (fun x => sqrt (f x)) -> (forall x, 0 <= f x) ->
  L (fun x => sqrt (f x)) <= sqrt (L f).
Proof.
  intros mean ? ? nonneg. apply le_sqrt.
  assert (same : (fun x => sqrt (f x) ^ 2) = f)
    by (apply same_function; auto using pow2_sqrt).
  rewrite (jensen_for_square C L), same; try easy; [lra | now rewrite same].
Qed.

Theorem hoeffding_lemma_for_means (a b c : R) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  expectation C L -> C f -> C (fun x => exp (c * f x)) ->
  (forall x, a <= f x /\ f x <= b) ->
  L (fun x => exp (c * f x)) <= exp (c * L f + c ^ 2 * (b - a) ^ 2 / 8).
Proof.
  intros mean own%(@valued_own C L) admitted range.
  destruct (valued_multiple (proj1 mean) c _ _ own) as [? <-].
  rewrite <- (pow2_abs c), <- Rpow_mult_distr.
  apply (mean_of_exp_le mean (fun x => c * f x) (Rmin (c * a) (c * b))); try easy.
  intros x. specialize (range x). unfold Rmin. destruct Rle_dec; split_Rabs; nra.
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
  intros mean [l listed] independent has_i has_j apart g h admitted_g admitted_h.
  set (only k (v : R) x := if Req_EM_T x k then v else 1).
  assert (two : forall u v, product_over A (fun x => only i u x * only j v x) = u * v).
  { intros. unfold only. rewrite (product_over_list _ _ l), multiplied_product,
      !multiplied_one; try easy; now apply listed. }
  assert (each : forall k, @valued C L
    (fun w => only i (g (X k w)) k * only j (h (X k w)) k)
    (only i (L (fun w => g (X i w))) k * only j (L (fun w => h (X j w))) k)).
  { intros k. unfold only.
    destruct (Req_EM_T k i) as [-> | _]; destruct Req_EM_T as [-> | _].
    - easy.
    - apply (valued_as (proj1 mean) _ _ _ _ (valued_own _ admitted_g)); intros; ring.
    - apply (valued_as (proj1 mean) _ _ _ _ (valued_own _ admitted_h)); intros; ring.
    - apply (valued_constant mean). }
  pose proof (independent (fun k y => only i (g y) k * only j (h y) k)
    (fun k _ => proj1 (each k))) as factorised.
  apply (valued_as (proj1 mean) _ _ _ _ factorised).
  - intros w _. rewrite <- (two (g _)). f_equal. apply same_function. intros k.
    unfold only. now repeat destruct Req_EM_T; subst.
  - rewrite <- two. f_equal. apply same_function. intros k. apply each.
Qed.

(** ** Signs *)

Theorem sign_squared (x : R) (C : (R -> R) -> Prop) (L : (R -> R) -> R)
    (f : R -> R) :
  fair_sign C L f -> f x ^ 2 = 1.
Proof. intros [two_valued _]. destruct (two_valued x) as [-> | ->]; ring. Qed.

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

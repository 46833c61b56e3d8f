(** * Step lemmas: weights, convex functions, AM-GM and Donsker-Varadhan *)

From Symbounds Require Export Functionals.
From Symbounds Require Import LinksSums.

Theorem weights_make_a_mean (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (g : R -> R) :
  positive_linear A C L -> (forall x, A x -> 0 <= g x) -> C g -> L g = 1 ->
  of_mass A (fun f => C (fun x => g x * f x)) (fun f => L (fun x => g x * f x))
    1.
Proof.
  intros linear nonneg admitted total. split; [split |].
  - apply (valued_as linear _ _ _ 0 (valued_zero linear)); intros; ring.
  - intros f f' same. apply (sees_only _ _ _ linear). intros. now rewrite same.
  - intros c f f' one%(@valued_own C L) other%(@valued_own C L).
    apply (valued_as linear _ _ _ _ (valued_linear linear c _ _ _ _ one other));
      intros; ring.
  - intros f ? sign. apply (is_positive _ _ _ linear); [easy |].
    intros. apply Rmult_le_pos; auto.
  - apply (valued_as linear _ _ _ _ (conj admitted total)); intros; ring.
Qed.

Theorem mean_below_supremum (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  of_mass A C L 1 -> C f -> bounded_over A f -> L f <= sup_over A f.
Proof.
  intros mean ? ?. apply (below_tangent mean _ 0 f); try easy.
  intros x ?. rewrite Rmult_0_l, Rplus_0_r. now apply le_sup_over.
Qed.

(** The slope is the supremum of those of the chords on the left. *)
Lemma supporting_line h m : convex_on_line h ->
  exists q, forall y, h m + q * (y - m) <= h y.
Proof.
  intros convex. set (slope x := (h m - h x) / (m - x)).
  assert (rising : forall x y, x < m -> m < y ->
    slope x <= (h y - h m) / (y - m)).
  { intros x y ? ?. assert (share : 0 <= (y - m) / (y - x) <= 1)
      by (split; [apply le_div_iff | apply div_le_iff]; lra).
    pose proof (convex x y _ share) as chord.
    replace (_ * x + _) with m in chord by (field; lra).
    replace (_ + _) with (((y - m) * h x + (m - x) * h y) / (y - x)) in chord
      by (field; lra).
    apply le_div_iff in chord; [| lra]. apply le_div_iff; [lra |].
    replace (slope x * _) with ((h m - h x) * (y - m) / (m - x))
      by (unfold slope; field; lra).
    apply div_le_iff; lra. }
  exists (sup_over (fun x => x < m) slope). intros y.
  destruct (Rtotal_order y m) as [before | [-> | after]]; [| lra |].
  - assert (slope y <= sup_over (fun x => x < m) slope) as ?%div_le_iff;
      [| lra..].
    apply le_sup_over; [| easy]. eexists. intros x ?.
    apply (rising x (m + 1)); lra.
  - assert (sup_over (fun x => x < m) slope <= (h y - h m) / (y - m))
      as ?%le_div_iff; [| lra..].
    apply sup_over_le; [exists (m - 1); lra | auto].
Qed.

Theorem jensen_for_convex (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f h : R -> R) :
  of_mass A C L 1 -> C f -> C (fun x => h (f x)) -> convex_on_line h ->
  h (L f) <= L (fun x => h (f x)).
Proof.
  intros mean ? ? [q line]%(supporting_line _ (L f)).
  apply (above_tangent mean _ q f); auto.
Qed.

Theorem jensen_for_concave (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f h : R -> R) :
  of_mass A C L 1 -> C f -> C (fun x => h (f x)) ->
  convex_on_line (fun x => - (h x)) -> L (fun x => h (f x)) <= h (L f).
Proof.
  intros mean ? ? [q line]%(supporting_line _ (L f)).
  apply (below_tangent mean _ (- q) f); try easy.
  intros x _. specialize (line (f x)). lra.
Qed.

Theorem total_at_most_by_mean (a b c : R) :
  a / c <= b -> 0 < c -> a <= c * b.
Proof. intros below ?. apply div_le_iff in below; lra. Qed.

Theorem total_at_least_by_mean (a b c : R) :
  b <= a / c -> 0 < c -> c * b <= a.
Proof. intros above ?. apply le_div_iff in above; lra. Qed.

(** Each factor is below the exponential that touches it at the mean. *)
Theorem product_below_power_of_mean (c : R) (A : R -> Prop) (f : R -> R) :
  finite_set A -> (forall x, A x -> 0 <= f x) -> sum_over A (fun x => 1) = c ->
  0 < c -> 0 < sum_over A f / c ->
  product_over A f <= Rpower (sum_over A f / c) c.
Proof.
  intros finite nonneg count ? positive. set (m := sum_over A f / c) in *.
  transitivity (product_over A (fun x => exp (/ m * f x + (ln m - 1)))).
  - apply factorwise_at_most; try easy. intros x _.
    eapply Rle_trans; [| apply (exp_above_tangent (ln m))].
    rewrite exp_ln by easy. apply Req_le. field. lra.
  - rewrite product_of_exponentials by easy. apply exp_le, Req_le.
    assert (total : sum_over A f = m * c) by (unfold m; field; lra).
    clearbody m. revert total count. destruct finite as [l listed].
    rewrite !(fun f => sum_over_list _ f l listed), list_total_add,
      list_total_scale, !list_total_const.
    intros -> <-. field. lra.
Qed.

Theorem donsker_varadhan_for_means (C : (R -> R) -> Prop) (L M : (R -> R) -> R)
    (f g : R -> R) :
  expectation C M -> has_density M g L -> (forall x, anything x -> 0 <= g x) ->
  L (fun x => 1) = 1 -> C g -> C (fun x => g x * f x) ->
  C (fun x => g x * ln (g x)) -> C (fun x => exp (f x)) ->
  0 < M (fun x => exp (f x)) ->
  L f - ln (M (fun x => exp (f x))) <= L (fun x => ln (g x)).
Proof.
  intros [linear _] density nonneg mass own%(@valued_own C M)
    weighted%(@valued_own C M) entropy%(@valued_own C M)
    tilted%(@valued_own C M) positive.
  rewrite density, (same_function _ g) in mass by (intros; ring).
  rewrite !density. set (z := M (fun x => exp (f x))) in *.
  enough ((1 - ln z) * M g + M (fun x => g x * f x)
          <= / z * z + M (fun x => g x * ln (g x))) as below
    by (rewrite mass, Rinv_l in below; lra).
  apply (valued_le linear _ _ _ _ (valued_linear linear _ _ _ _ _ own weighted)
    (valued_linear linear _ _ _ _ _ tilted entropy)).
  intros x _. replace (/ z * exp (f x)) with (exp (f x + - ln z))
    by (rewrite exp_plus, exp_Ropp, exp_ln by easy; ring).
  destruct (nonneg x I) as [? | <-].
  - pose proof (exp_above_tangent (ln (g x)) (f x + - ln z)) as tangent.
    rewrite exp_ln in tangent; lra.
  - pose proof (exp_pos (f x + - ln z)). lra.
Qed.

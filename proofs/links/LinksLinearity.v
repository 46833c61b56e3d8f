(** * Step lemmas: what sums, means and integrals share *)

From Symbounds Require Export Functionals.

Theorem sums_are_linear (A : R -> Prop) :
  positive_linear A (summable A) (sum_over A).
Proof. apply sums_linear. Qed.

Theorem mass_of_one (c : R) (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) :
  of_mass A C L c ->
  positive_linear A C L /\ C (fun x => 1) /\ L (fun x => 1) = c.
Proof. easy. Qed.

Theorem means_have_mass_one (C : (R -> R) -> Prop) (L : (R -> R) -> R) :
  expectation C L -> of_mass anything C L 1.
Proof. easy. Qed.

Theorem divided_by_mass (c : R) (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) :
  positive_linear A C L -> C (fun x => 1) -> L (fun x => 1) = c -> 0 < c ->
  of_mass A C (fun (f : (R -> R)) => L f / c) 1.
Proof.
  intros [zero only linear positive] one mass ?.
  split; [split | split; [easy | rewrite mass; field; lra]].
  - easy.
  - intros f g [-> ?]%only. easy.
  - intros k f g admitted_f admitted_g.
    destruct (linear k f g admitted_f admitted_g) as [? ->].
    split; [easy | lra].
  - intros. apply div_nonneg; auto.
Qed.

Theorem sums_keep_positive (A : R -> Prop) :
  occupied A -> keeps_positive A (summable A) (sum_over A).
Proof.
  intros [i inside] f sums%sums_to_sum positive.
  enough (f i + 0 <= sum_over A f) by (apply positive in inside; lra).
  apply (sums_to_le _ _ _ _ _ _ (sums_to_list _ f _ (lists_one i)) sums).
  intros x. specialize (positive x). by_indicators; subst; intuition lra.
Qed.

Theorem termwise_positive (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  keeps_positive A C L -> C f -> (forall x, A x -> 0 < f x) -> 0 < L f.
Proof. intros keeps. apply keeps. Qed.

Theorem termwise_equal (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f g : R -> R) :
  positive_linear A C L -> (forall x, A x -> f x = g x) -> L f = L g.
Proof. intros linear same. now apply (sees_only _ _ _ linear). Qed.

Theorem termwise_admitted (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f g : R -> R) :
  positive_linear A C L -> (forall x, A x -> f x = g x) -> C f -> C g.
Proof. intros linear same. now apply (sees_only _ _ _ linear). Qed.

Theorem termwise_at_most (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f g : R -> R) :
  positive_linear A C L -> C f -> C g -> (forall x, A x -> f x <= g x) ->
  L f <= L g.
Proof. intros linear ? ?. now apply (valued_le linear). Qed.

Theorem termwise_nonnegative (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  positive_linear A C L -> C f -> (forall x, A x -> 0 <= f x) -> 0 <= L f.
Proof. intros linear. apply (is_positive _ _ _ linear). Qed.

Theorem linear_at_zero (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) :
  positive_linear A C L -> C (fun x => 0) /\ L (fun x => 0) = 0.
Proof. apply valued_zero. Qed.

Theorem linear_in_sums (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f g : R -> R) :
  positive_linear A C L -> C f -> C g ->
  C (fun x => f x + g x) /\ L (fun x => f x + g x) = L f + L g.
Proof. intros linear ? ?. now apply (valued_sum linear). Qed.

Theorem linear_in_multiples (c : R) (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  positive_linear A C L -> C f ->
  C (fun x => c * f x) /\ L (fun x => c * f x) = c * L f.
Proof. intros linear ?. now apply (valued_multiple linear). Qed.

Theorem finite_sum_exchanged (A B : R -> Prop) (C : (R -> R) -> Prop)
    (F : R -> R -> R) (L : (R -> R) -> R) :
  positive_linear A C L -> finite_set B ->
  (forall i, B i -> C (fun x => F i x)) ->
  C (fun x => sum_over B (fun i => F i x)) /\ L (fun x => sum_over B (fun i => F
    i x)) = sum_over B (fun i => L (fun x => F i x)).
Proof.
  intros linear [l listed] each.
  eapply (valued_as linear); [apply (valued_list linear F l) | |].
  - intros i inside. now apply each, listed.
  - intros. symmetry. now apply sum_over_list.
  - symmetry. now apply sum_over_list.
Qed.

Theorem size_moved_inside (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f : R -> R) :
  positive_linear A C L -> C f -> C (fun x => Rabs (f x)) ->
  Rabs (L f) <= L (fun x => Rabs (f x)).
Proof.
  intros linear own%(@valued_own C L) size%(@valued_own C L).
  assert (L f <= L (fun x => Rabs (f x)) /\ -1 * L f <= L
    (fun x => Rabs (f x)));
    [| split_Rabs; lra].
  split; [apply (valued_le linear _ _ _ _ own size)
    | apply (valued_le linear _ _ _ _ (valued_multiple linear _ _ _ own) size)];
    intros; split_Rabs; lra.
Qed.

Theorem cauchy_schwarz_termwise (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) (f g : R -> R) :
  positive_linear A C L -> C (fun x => f x * f x) -> C (fun x => g x * g x) ->
  C (fun x => f x * g x) ->
  L (fun x => f x * g x) ^ 2 <= L (fun x => f x * f x) * L (fun x => g x * g x)
    /\ Rabs (L (fun x => f x * g x)) <= sqrt (L (fun x => f x * f x)) * sqrt (L
    (fun x => g x * g x)).
Proof.
  intros linear ff gg fg. pose proof (squared_product_le linear f g ff gg fg).
  split; [easy |]. rewrite <- sqrt_mult_alt.
  - apply le_sqrt. now rewrite pow2_abs.
  - apply (is_positive _ _ _ linear); [easy | intros; nra].
Qed.

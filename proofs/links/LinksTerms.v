(** * Step lemmas: a sum against one of its terms *)

From Symbounds Require Export Functionals.
From Symbounds Require Import LinksSums LinksNorms.

Theorem sums_differ_in_one_term (i : R) (A : R -> Prop) (f g : R -> R) :
  summable A g -> A i -> (forall x, A x -> x <> i -> f x = g x) ->
  sum_over A f = sum_over A g - g i + f i.
Proof.
  intros sums%sums_to_sum inside same.
  pose proof (sums_to_list _ (fun _ => 1) _ (lists_one i)) as one.
  replace (_ + f i) with ((f i - g i) * (1 + 0) + sum_over A g) by ring.
  apply sum_over_value, (sums_to_linear _ _ _ _ _ _ _ _ _ one sums).
  intros x. specialize (same x). by_indicators; subst; intuition lra.
Qed.

Theorem norms_in_order (A : R -> Prop) (f : R -> R) :
  finite_set A -> occupied A ->
  sup_over A (fun x => Rabs (f x)) <= length_over A f /\
  length_over A f <= sum_over A (fun x => Rabs (f x)).
Proof.
  intros finite ?. pose proof (sums_linear A) as linear.
  assert (own : forall g, @valued (summable A) (sum_over A) g (sum_over A g))
    by (intros; now apply valued_own, finite_sums).
  assert (term : forall g x, (forall y, 0 <= g y) -> A x -> g x <= sum_over A g)
    by (intros; apply term_below_sum; auto using finite_sums).
  split.
  - apply sup_over_le; [easy |]. intros x ?. rewrite <- sqrt_Rsqr_abs.
    apply sqrt_le_1_alt, (term (fun x => f x * f x)); [intros; nra | easy].
  - set (s := sum_over A (fun x => Rabs (f x))). rewrite <- (sqrt_square s).
    + apply sqrt_le_1_alt, (valued_le linear _ _ _ _ (own _)
        (valued_multiple linear s _ _ (own _))).
      intros x ?. assert (Rabs (f x) <= s)
        by (apply (term (fun x => Rabs (f x))); auto using Rabs_pos).
      clearbody s. split_Rabs; nra.
    + apply (is_positive _ _ _ linear); auto using finite_sums, Rabs_pos.
Qed.

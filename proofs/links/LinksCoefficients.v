(** * Step lemmas: binomial coefficients *)

From Symbounds Require Export Functionals.
From Symbounds Require Import BinomialSums.

Theorem pascal_for_coefficients (a b : R) :
  is_integer b -> 1 <= b ->
  choose a (whole b) = choose (a - 1) (whole b) + choose (a - 1) (whole (b -
    1)).
Proof.
  intros ? ?. replace (whole b) with (S (whole (b - 1)))
    by (apply INR_eq; rewrite S_INR, !INR_whole; (integer || lra)).
  replace a with (a - 1 + 1) at 1 by ring. rewrite choose_absorb. cbn [choose].
  pose proof (pos_INR (whole (b - 1))). field. lra.
Qed.

Lemma choose_times_factorial m k : choose (INR m) k * INR (fact k) <= INR m ^ k.
Proof.
  induction k as [| k IH]; [cbn; lra |].
  rewrite fact_simpl, mult_INR, S_INR. cbn [choose pow].
  pose proof (pos_INR k). pose proof (pos_INR m).
  replace (_ * (_ * _)) with (choose (INR m) k * INR (fact k) * (INR m - INR k))
    by (field; lra).
  pose proof (Rmult_le_pos _ _ (choose_nonneg m k) (pos_INR (fact k))). nra.
Qed.

Theorem coefficient_below_power (a b : R) :
  is_integer a -> 0 < a -> is_integer b -> 0 <= b ->
  choose a (whole b) <= Rpower a b / factorial (whole b).
Proof.
  intros. apply le_div_iff; [apply INR_fact_lt_0 |].
  rewrite <- (INR_whole b) at 3 by easy. rewrite Rpower_pow by easy.
  rewrite <- (INR_whole a) by (easy || lra). apply choose_times_factorial.
Qed.

(** * Step lemmas: order

    Comparisons chain, move and scale, and each operator moves in a known
    direction with its arguments. *)

From Symbounds Require Import RulesUnions.

(** ** Comparisons *)

Theorem at_most_itself (x : R) :
  x <= x.
Proof. lra. Qed.

Theorem at_most_if_below (x y : R) :
  x < y -> x <= y.
Proof. lra. Qed.

Theorem at_most_if_equal (x y : R) :
  x = y -> x <= y.
Proof. lra. Qed.

Theorem at_most_loosened (x x2 y y2 : R) :
  x <= y -> x2 <= x -> y <= y2 -> x2 <= y2.
Proof. lra. Qed.

Theorem below_loosened (x x2 y y2 : R) :
  x < y -> x2 <= x -> y <= y2 -> x2 < y2.
Proof. lra. Qed.

Theorem at_most_restated (c x x2 y y2 : R) :
  x <= y -> 0 < c -> y2 - x2 = c * (y - x) -> x2 <= y2.
Proof. nra. Qed.

Theorem below_restated (c x x2 y y2 : R) :
  x < y -> 0 < c -> y2 - x2 = c * (y - x) -> x2 < y2.
Proof. nra. Qed.

Theorem equal_restated (c x x2 y y2 : R) :
  x = y -> 0 < c -> y2 - x2 = c * (y - x) -> x2 = y2.
Proof. nra. Qed.

Theorem size_scaled (c x y : R) :
  0 < c -> y = c * x -> c * Rabs x = Rabs y.
Proof. intros ? ->. now apply scale_abs. Qed.

Theorem at_most_both_sides (x y : R) :
  x <= y -> - x <= y -> Rabs x <= y.
Proof. split_cases; lra. Qed.

Theorem below_both_sides (x y : R) :
  x < y -> - x < y -> Rabs x < y.
Proof. split_cases; lra. Qed.

Theorem at_most_least (x y u : R) :
  x <= y -> x <= u -> x <= Rmin y u.
Proof. split_cases; lra. Qed.

(** ** Monotone operators *)

Theorem monotone_sum (x x2 y y2 : R) :
  x <= y -> x2 <= y2 -> x + x2 <= y + y2.
Proof. lra. Qed.

Theorem monotone_difference (x x2 y y2 : R) :
  x <= y -> x2 <= y2 -> x - y2 <= y - x2.
Proof. lra. Qed.

Theorem monotone_opposite (x y : R) :
  x <= y -> - y <= - x.
Proof. lra. Qed.

Theorem monotone_multiple (x y u : R) :
  0 <= u -> x <= y -> u * x <= u * y.
Proof. nra. Qed.

Theorem monotone_negative_multiple (x y u : R) :
  u <= 0 -> x <= y -> u * y <= u * x.
Proof. nra. Qed.

Theorem monotone_factor (x y u : R) :
  0 <= u -> x <= y -> x * u <= y * u.
Proof. nra. Qed.

Theorem monotone_negative_factor (x y u : R) :
  u <= 0 -> x <= y -> y * u <= x * u.
Proof. nra. Qed.

Theorem monotone_product (x x2 y y2 : R) :
  x <= y -> x2 <= y2 -> 0 <= x -> 0 <= x2 -> x * x2 <= y * y2.
Proof. nra. Qed.

Theorem monotone_dividend (x y u : R) :
  0 < u -> x <= y -> x / u <= y / u.
Proof.
  intros. assert (inverse : u * / u = 1) by (field; lra).
  assert (sign : 0 < u * / u) by lra. unfold Rdiv.
  destruct (Rlt_dec 0 (/ u)); nra.
Qed.

Theorem monotone_negative_dividend (x y u : R) :
  u < 0 -> x <= y -> y / u <= x / u.
Proof.
  intros. assert (inverse : u * / u = 1) by (field; lra).
  assert (sign : 0 < u * / u) by lra. unfold Rdiv.
  destruct (Rlt_dec 0 (/ u)); nra.
Qed.

Theorem monotone_quotient (x x2 y y2 : R) :
  0 <= x -> x <= y -> x2 <= y2 -> 0 < x2 -> x / y2 <= y / x2.
Proof.
  intros. assert (0 < / y2) by (apply Rinv_0_lt_compat; lra).
  assert (/ y2 <= / x2) by now apply Rinv_le_contravar. unfold Rdiv. nra.
Qed.

Theorem monotone_negative_quotient (x x2 y y2 : R) :
  y <= 0 -> x <= y -> x2 <= y2 -> 0 < x2 -> x / x2 <= y / y2.
Proof.
  intros. assert (0 < / y2) by (apply Rinv_0_lt_compat; lra).
  assert (/ y2 <= / x2) by now apply Rinv_le_contravar. unfold Rdiv. nra.
Qed.

Theorem monotone_power (n : nat) (x y : R) :
  x <= y -> 0 <= x -> x ^ n <= y ^ n.
Proof. intros. monotone. Qed.

Theorem monotone_base (x y u : R) :
  0 <= u -> x <= y -> 0 < x -> Rpower x u <= Rpower y u.
Proof. intros. now apply Rle_Rpower_l. Qed.

Theorem monotone_exponent (x y u : R) :
  1 <= u -> x <= y -> Rpower u x <= Rpower u y.
Proof. intros. now apply Rle_Rpower. Qed.

Theorem monotone_root (x y : R) :
  x <= y -> sqrt x <= sqrt y.
Proof. intros. monotone. Qed.

Theorem monotone_log (x y : R) :
  x <= y -> 0 < x -> ln x <= ln y.
Proof. intros. monotone. Qed.

Theorem monotone_exp (x y : R) :
  x <= y -> exp x <= exp y.
Proof. intros. monotone. Qed.

Theorem monotone_size (x y : R) :
  x <= y -> 0 <= x -> Rabs x <= Rabs y.
Proof. split_cases; lra. Qed.

Theorem monotone_min (x x2 y y2 : R) :
  x <= y -> x2 <= y2 -> Rmin x x2 <= Rmin y y2.
Proof. split_cases; lra. Qed.

Theorem monotone_max (x x2 y y2 : R) :
  x <= y -> x2 <= y2 -> Rmax x x2 <= Rmax y y2.
Proof. split_cases; lra. Qed.

Theorem monotone_floor (x y : R) :
  x <= y -> floor x <= floor y.
Proof. intros. monotone. Qed.

Theorem monotone_ceiling (x y : R) :
  x <= y -> ceiling x <= ceiling y.
Proof. intros. apply Ropp_le_contravar, floor_monotone. lra. Qed.

Theorem monotone_kl_inverse (x x2 y y2 : R) :
  x <= y -> x2 <= y2 -> 0 <= x -> y <= 1 ->
  kl_inverse x x2 <= kl_inverse y y2.
Proof. intros. now apply kl_inverse_mono. Qed.

Theorem monotone_binomial_inverse (m : nat) (x x2 y y2 : R) :
  x <= y -> x2 <= y2 -> 0 <= x -> y2 <= 1 ->
  binomial_inverse x m y2 <= binomial_inverse y m x2.
Proof. intros. now apply binomial_inverse_mono. Qed.

Theorem monotone_ramp_loss (I Z : Type) (m : nat) (x y : R) (F : I -> Z -> R)
    (f : I) (s : sample Z m) (y' : Z -> R) :
  x <= y -> 0 < x ->
  emp_margin_loss y' x (F f) s <= emp_margin_loss y' y (F f) s.
Proof. intros. larger_margin. Qed.

Theorem monotone_margin_error (I Z : Type) (m : nat) (x y : R)
    (F : I -> Z -> R) (f : I) (s : sample Z m) (y' : Z -> R) :
  x <= y -> 0 < x ->
  mean (below_margin y' x (F f)) s <= mean (below_margin y' y (F f)) s.
Proof. intros. larger_margin. Qed.

Theorem monotone_weak_margin_error (I Z : Type) (m : nat) (x y : R)
    (F : I -> Z -> R) (f : I) (s : sample Z m) (y' : Z -> R) :
  x <= y -> 0 < x ->
  mean (within_margin y' x (F f)) s <= mean (within_margin y' y (F f)) s.
Proof. intros. larger_margin. Qed.

(** * Following the prover: its normal form

    The prover works with polynomials in atoms such as roots and logarithms.  A
    certificate names each atom by a variable, so that every rewriting is either
    one lemma from here or an identity of fractions.  A lemma [read_f] says what
    [f] gives, once its arguments have been read. *)

From Symbounds Require Export RulesFacts.

Lemma named (x : R) : exists y, y = x.
Proof. now exists x. Qed.

(** Each tactic sees only the facts that it is handed. *)
Ltac keeping facts := generalize facts; clear; intros.
Ltac by_sum facts := keeping facts; lra.
Ltac by_product facts := keeping facts; nra.
Ltac by_square x facts := generalize facts; generalize x; clear; intros; nra.
Ltac by_identity divisors := keeping divisors; field; tauto.

(** EvidenceNumbers.v says how to prove these, by interval arithmetic. *)
Create HintDb boxes.
Definition on_box (x y : R) (claim : Prop) := claim.
Definition on_segment (x : R) (claim : Prop) := claim.
Definition of_numbers (claim : Prop) := claim.

Ltac by_intervals mark :=
  lazymatch goal with |- ?claim => change (mark claim) end;
  solve [ auto 1 with boxes nocore ].

Ltac by_number := clear; by_intervals of_numbers.
Ltac by_segments x ends :=
  generalize ends; generalize x; clear;
  let u := fresh in intros u ?; by_intervals (on_segment u).
Ltac by_boxes x ends y more :=
  generalize ends, more; generalize x, y; clear;
  let u := fresh in let v := fresh in intros u v ? ?; by_intervals (on_box u v).

Lemma add_multiple c {a p l r : R} : a = p -> l = r + c * (a - p) -> l = r.
Proof. intros -> ->. ring. Qed.

Lemma abs_squared {a x} : a = Rabs x -> a ^ 2 = x ^ 2.
Proof. intros ->. apply pow2_abs. Qed.

(** ** Comparisons *)

Lemma gap_le {x y p} : y - x = p -> x <= y <-> 0 <= p.
Proof. lra. Qed.

Lemma gap_lt {x y p} : y - x = p -> x < y <-> 0 < p.
Proof. lra. Qed.

Lemma gap_eq {x y p : R} : y - x = p -> x = y <-> p = 0.
Proof. lra. Qed.

Lemma gap_ne {x y p : R} : y - x = p -> x <> y <-> p <> 0.
Proof. lra. Qed.

Lemma nonzero_factor {p a b} : p <> 0 -> p = a * b -> a <> 0.
Proof. intros ? -> ->. lra. Qed.

Lemma read_order (order : R -> R -> Prop) {x y p q} :
  x = p -> y = q -> order x y -> order p q.
Proof. now intros -> ->. Qed.

Lemma powers_increase n {x y} : 0 <= x -> x < y -> x ^ S n < y ^ S n.
Proof.
  intros. induction n as [| n smaller]; [lra |].
  apply (Rmult_le_0_lt_compat x y); try easy. now apply (pow_le x (S n)).
Qed.

Lemma powers_in_order n x {y} : 0 <= y ->
  (x ^ S n <= y ^ S n -> x <= y) /\ (x ^ S n < y ^ S n -> x < y).
Proof.
  intros sign. pose proof (@powers_increase n y x sign).
  destruct (Req_dec x y) as [-> |]; lra.
Qed.

Lemma equal_powers n {x y} : 0 <= x -> 0 <= y -> x ^ S n = y ^ S n -> x = y.
Proof.
  intros first second.
  pose proof (powers_in_order n x second).
  pose proof (powers_in_order n y first). lra.
Qed.

Lemma exps_in_order {x y a b} : exp x = a -> exp y = b ->
  (x <= y <-> a <= b) /\ (x < y <-> a < b).
Proof.
  intros <- <-. pose proof (exp_increasing x y).
  pose proof (exp_increasing y x). destruct (Req_dec x y) as [-> |]; lra.
Qed.

(** ** Roots of any order *)

Definition nth_root (n : nat) (x : R) :=
  if Rlt_dec 0 x then Rpower x (/ INR n) else 0.

Lemma nth_root_sign {n x g} : g = nth_root n x -> 0 <= g /\ (0 < x -> 0 < g).
Proof.
  intros ->. unfold nth_root, Rpower. pose proof (exp_pos (/ INR n * ln x)).
  destruct Rlt_dec; lra.
Qed.

Lemma nth_root_power {n x g} : g = nth_root (S n) x -> 0 <= x -> x = g ^ S n.
Proof.
  intros -> ?. unfold nth_root. destruct Rlt_dec; [| cbn; nra].
  rewrite <- Rpower_pow, Rpower_mult by apply exp_pos.
  now rewrite Rinv_l, Rpower_1 by (easy || now apply not_0_INR).
Qed.

Lemma finer_root k {n x g h} :
  g = nth_root (S n) x -> h = nth_root (S k * S n) x -> 0 <= x -> g = h ^ S k.
Proof.
  intros coarse fine sign. apply (equal_powers n).
  - apply (nth_root_sign coarse).
  - apply pow_le, (nth_root_sign fine).
  - rewrite <- pow_mult, <- (nth_root_power coarse sign).
    exact (nth_root_power fine sign).
Qed.

Lemma nth_root_order l {n x g} : g = nth_root (S n) x -> 0 <= x -> 0 <= l ->
  (l <= g <-> l ^ S n <= x) /\ (g <= l <-> x <= l ^ S n).
Proof.
  intros root sign ?. rewrite (nth_root_power root sign).
  pose proof (proj1 (nth_root_sign root)).
  pose proof (@powers_increase n l g). pose proof (@powers_increase n g l).
  destruct (Req_dec l g) as [-> |]; lra.
Qed.

(** ** Exponentials *)

Lemma exp_power n x : exp x ^ n = exp (IZR (Z.of_nat n) * x).
Proof.
  now rewrite <- INR_IZR_INZ, (power_as_exp _ _ (exp_pos x)), ln_exp.
Qed.

Ltac by_exponents := cbn [Z.of_nat Pos.of_succ_nat Pos.succ]; clear; lra.

Lemma finer_exp k {g h x y} :
  g = exp x -> h = exp y -> x = IZR (Z.of_nat k) * y -> g = h ^ k.
Proof. intros -> -> ->. now rewrite exp_power. Qed.

Lemma exp_sign {g x} : g = exp x -> 0 < g.
Proof. intros ->. apply exp_pos. Qed.

Lemma exp_of_sum {x y a b} : exp x = a -> exp y = b -> exp (x + y) = a * b.
Proof. intros <- <-. apply exp_plus. Qed.

Lemma exp_of_opposite {g x y} : g = exp y -> x = - y -> exp x = / g.
Proof. intros -> ->. apply exp_Ropp. Qed.

(** The exponential of [(p - n) / (q + 1)] times a logarithm. *)
Lemma exp_of_log p n q {l a v x} :
  l = ln a -> 0 < a -> 0 <= v -> v ^ S q * a ^ n = a ^ p ->
  IZR (Z.of_nat (S q)) * x = (IZR (Z.of_nat p) - IZR (Z.of_nat n)) * l ->
  exp x = v.
Proof.
  intros -> positive sign powers exponents.
  apply (equal_powers q); [apply Rlt_le, exp_pos | easy |].
  apply Rmult_eq_reg_r with (a ^ n); [| apply pow_nonzero; lra].
  rewrite powers, <- (exp_ln a positive), !exp_power, <- exp_plus.
  f_equal. lra.
Qed.

(** ** Reading a term *)

Lemma read_power n {a p} : a = p -> a ^ n = p ^ n.
Proof. now intros ->. Qed.

Lemma read_any_power {a n p v} :
  a = p -> 0 < p -> exp (INR n * ln a) = v -> a ^ n = v.
Proof. intros -> ? <-. now apply power_as_exp. Qed.

Lemma read_inverse {a p v} : a = p -> p * v = 1 -> / a = v.
Proof.
  intros -> product. assert (p <> 0) by (intros ->; lra).
  apply Rmult_eq_reg_l with p; [now rewrite Rinv_r | easy].
Qed.

Lemma read_sqrt {a p v} : a = p -> 0 <= v -> v * v = p -> sqrt a = v.
Proof. intros -> ? <-. now apply sqrt_square. Qed.

Lemma read_abs {a p v} : a = p -> 0 <= v -> v * v = p * p -> Rabs a = v.
Proof. intros -> ? ?. unfold Rabs. destruct Rcase_abs; nra. Qed.

Lemma read_exp {a p v} : a = p -> exp p = v -> exp a = v.
Proof. now intros ->. Qed.

Lemma read_log {a p v e} : a = p -> exp v = e -> p = e -> ln a = v.
Proof. intros -> <- ->. apply ln_exp. Qed.

Lemma read_whole {a p} : a = p -> is_integer p -> 0 <= p -> INR (whole a) = p.
Proof. intros ->. apply INR_whole. Qed.

Lemma read_natural {n p} : INR n = p -> n = whole p.
Proof.
  intros <-. apply INR_eq. symmetry.
  apply INR_whole; [apply integer_natural | apply pos_INR].
Qed.

Lemma read_integer {a p} : a = p -> is_integer p -> is_integer a.
Proof. now intros ->. Qed.

Lemma read_rounded {a p q n} :
  a = p -> p = q + n -> is_integer n ->
  floor a = floor q + n /\ ceiling a = ceiling q + n.
Proof.
  assert (shift : forall x k, floor (x + IZR k) = floor x + IZR k).
  { intros x k. pose proof (floor_range x). unfold floor in *.
    rewrite <- plus_IZR. f_equal. unfold Int_part at 1.
    rewrite <- (up_tech _ (Int_part x + k)); [lia | |];
      rewrite !plus_IZR; lra. }
  intros -> -> [k ->]. split; [apply shift |]. unfold ceiling.
  rewrite Ropp_plus_distr, <- opp_IZR, shift, opp_IZR. ring.
Qed.

(** ** Ranges *)

Lemma inverse_signs {x} :
  x <> 0 -> x * / x = 1 /\ (0 < x /\ 0 < / x \/ x < 0 /\ / x < 0).
Proof.
  intros. split; [now apply Rinv_r |].
  pose proof (Rinv_0_lt_compat x). pose proof (Rinv_lt_0_compat x). lra.
Qed.

Lemma logs_in_order e {l x} : l = ln x -> 0 < x -> 0 < e ->
  (ln e <= l <-> e <= x) /\ (ln e < l <-> e < x).
Proof. intros -> ? ?. now apply exps_in_order; apply exp_ln. Qed.

Lemma integer_gap n {x} : is_integer x -> x <= IZR n \/ IZR n + 1 <= x.
Proof.
  intros [k ->]. rewrite <- plus_IZR.
  destruct (Z.le_gt_cases k n); [left | right]; apply IZR_le; lia.
Qed.

Lemma abs_cases x : 0 <= x /\ Rabs x = x \/ x <= 0 /\ Rabs x = - x.
Proof. split_cases; lra. Qed.

Lemma max_cases x y : x <= y /\ Rmax x y = y \/ y <= x /\ Rmax x y = x.
Proof. split_cases; lra. Qed.

Lemma min_cases x y : x <= y /\ Rmin x y = x \/ y <= x /\ Rmin x y = y.
Proof. split_cases; lra. Qed.

Lemma means_in_order {a m b} :
  0 <= a -> 0 <= b -> m * m = 4 * (a * b) -> 0 <= a + m + b.
Proof.
  intros. assert (- m <= a + b); [| lra].
  apply le_by_squares; [lra |]. pose proof (pow2_ge_0 (a - b)). lra.
Qed.

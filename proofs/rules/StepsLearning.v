(** * Step lemmas: means over samples, and the excess risk

    A bound that is linear in empirical complexities can be averaged term by
    term.  A minimiser's excess risk is at most its own deviation plus that of
    the best member. *)

From Symbounds Require Import RulesSettings RulesUnions.

Theorem has_mean_constant (T : Type) (c : R) (P : law T) :
  has_mean P (fun (v : T) => c) c.
Proof. apply mean_of_constant. Qed.

Theorem has_mean_sum (T : Type) (x x2 : R) (P : law T) (g g2 : T -> R) :
  has_mean P (fun (v : T) => g v) x -> has_mean P (fun (v : T) => g2 v) x2 ->
  has_mean P (fun (v : T) => g v + g2 v) (x + x2).
Proof. apply mean_of_sum. Qed.

Theorem has_mean_difference (T : Type) (x x2 : R) (P : law T) (g g2 : T -> R) :
  has_mean P (fun (v : T) => g v) x -> has_mean P (fun (v : T) => g2 v) x2 ->
  has_mean P (fun (v : T) => g v - g2 v) (x - x2).
Proof.
  intros [? <-] [? <-]. split; [boundedness | now apply expect_sub].
Qed.

Theorem has_mean_multiple (T : Type) (c x : R) (P : law T) (g : T -> R) :
  has_mean P (fun (v : T) => g v) x ->
  has_mean P (fun (v : T) => c * g v) (c * x).
Proof. apply mean_of_multiple. Qed.

Theorem has_mean_factor (T : Type) (c x : R) (P : law T) (g : T -> R) :
  has_mean P (fun (v : T) => g v) x ->
  has_mean P (fun (v : T) => g v * c) (x * c).
Proof. apply mean_of_multiple'. Qed.

Theorem has_mean_quotient (T : Type) (c x : R) (P : law T) (g : T -> R) :
  has_mean P (fun (v : T) => g v) x ->
  has_mean P (fun (v : T) => g v / c) (x / c).
Proof. apply mean_of_multiple'. Qed.

Theorem has_mean_emp_rad (I Z : Type) (m : nat) (D : law Z) (F : I -> Z -> R) :
  inhabited I /\ bounded_class F ->
  has_mean (iid D m) (fun (s : sample Z m) => emp_rad F s) (rad D F m).
Proof. intros [_ ?]. now apply mean_of_emp_rad. Qed.

Theorem rad_at_most_mean (I Z : Type) (m : nat) (x : R) (D : law Z)
    (F : I -> Z -> R) (g : sample Z m -> R) :
  (forall (s : sample Z m), emp_rad F s <= g s) ->
  has_mean (iid D m) (fun (s : sample Z m) => g s) x ->
  inhabited I /\ pointwise_bounded F -> rad D F m <= x.
Proof. intros ? ? [? ?]. now apply (expectation_le D F m g x). Qed.

Theorem rad_is_mean (I Z : Type) (m : nat) (x : R) (D : law Z)
    (F : I -> Z -> R) (g : sample Z m -> R) :
  (forall (s : sample Z m), emp_rad F s = g s) ->
  has_mean (iid D m) (fun (s : sample Z m) => g s) x -> rad D F m = x.
Proof. intros. now apply (expectation_eq D F m g x). Qed.

Theorem best_for_excess_risk (I Z : Type) (m : nat) (a b delta : R) (D : law Z)
    (F : I -> Z -> R) :
  inhabited I /\ class_in_range F a b -> a < b -> 1 <= INR m -> 0 < delta ->
  delta <= 1 ->
  with_confidence (iid D m) delta (fun (s : sample Z m) => inf (fun k => mean
    (F k) s) <= inf (fun k => D (F k)) + ((b - a) * sqrt (ln (1 / delta) /
    (2 * INR m)))).
Proof. intros [? ?] ? ? ? ?. now apply least_mean_le. Qed.

Theorem excess_risk_directly (I Z : Type) (m : nat) (x u : R) (D : law Z)
    (F : I -> Z -> R) (f : I) (s : sample Z m) :
  (forall (f : I), D (F f) - mean (F f) s <= x) ->
  (inf (fun k => mean (F k) s) <= inf (fun k => D (F k)) + u) ->
  (forall k, mean (F f) s <= mean (F k) s) ->
  (D (F f) - inf (fun k => D (F k))) <= x + u.
Proof.
  intros. now apply (excess_direct (fun k => D (F k)) (fun k => mean (F k) s)).
Qed.

Theorem excess_risk_twice (I Z : Type) (m : nat) (x : R) (D : law Z)
    (F : I -> Z -> R) (f : I) (s : sample Z m) :
  (forall (f : I), Rabs (D (F f) - mean (F f) s) <= x) ->
  (forall k, mean (F f) s <= mean (F k) s) ->
  (D (F f) - inf (fun k => D (F k))) <= 2 * x.
Proof.
  intros. now apply (excess_twice (fun k => D (F k)) (fun k => mean (F k) s)).
Qed.

Theorem best_for_excess_error (I Z : Type) (m : nat) (delta : R) (D : law Z)
    (F : I -> Z -> R) (y : Z -> R) :
  inhabited I /\ pointwise_bounded F -> 1 <= INR m -> 0 < delta ->
  delta <= 1 ->
  with_confidence (iid D m) delta (fun (s : sample Z m) => inf (fun k =>
    emp_risk y (F k) s) <= inf (fun k => risk D y (F k)) + (sqrt (ln
    (1 / delta) / (2 * INR m)))).
Proof.
  intros [? _] ? ? ?.
  eapply with_confidence_mono.
  - apply (least_mean_le D (error_class y F) m 0 1 delta); try easy; [| lra].
    apply errors_in_range.
  - intros s near. now rewrite Rminus_0_r, Rmult_1_l in near.
Qed.

Theorem excess_error_directly (I Z : Type) (m : nat) (x u : R) (D : law Z)
    (F : I -> Z -> R) (f : I) (s : sample Z m) (y : Z -> R) :
  (forall (f : I), risk D y (F f) - emp_risk y (F f) s <= x) ->
  (inf (fun k => emp_risk y (F k) s) <= inf (fun k => risk D y (F k)) + u) ->
  minimises_emp_risk y F f s -> excess_risk D y F f <= x + u.
Proof.
  intros.
  now apply (excess_direct (fun k => risk D y (F k))
               (fun k => emp_risk y (F k) s)).
Qed.

Theorem excess_error_twice (I Z : Type) (m : nat) (x : R) (D : law Z)
    (F : I -> Z -> R) (f : I) (s : sample Z m) (y : Z -> R) :
  (forall (f : I), Rabs (risk D y (F f) - emp_risk y (F f) s) <= x) ->
  minimises_emp_risk y F f s -> excess_risk D y F f <= 2 * x.
Proof.
  intros.
  now apply (excess_twice (fun k => risk D y (F k))
               (fun k => emp_risk y (F k) s)).
Qed.

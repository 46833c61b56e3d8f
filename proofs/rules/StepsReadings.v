(** * Step lemmas: the quantities of a constructed object

    Each is written, or bounded, in the quantities of the original objects. *)

From Symbounds Require Import RulesSettings.
From Symbounds Require Import Reflection Rademacher Hoeffding Azuma.

Ltac reading :=
  intros; split_assumptions; repeat read_once;
  first [ reflexivity
        | rewrite ?Rabs_left1 by assumption; rewrite ?Rabs_pos_eq by assumption;
          lra ].

Theorem mean_of_mapped (Z : Type) (a b c d : R) (D : law Z) (X : Z -> R) :
  in_range X a b -> D (affine c d X) = c * D X + d.
Proof. reading. Qed.

Theorem sample_mean_of_mapped (Z : Type) (m : nat) (c d : R) (X : Z -> R)
    (s : sample Z m) :
  1 <= INR m -> mean (affine c d X) s = c * mean X s + d.
Proof. reading. Qed.

Theorem expectation_of_mapped_members (I Z : Type) (c d : R) (D : law Z)
    (F : I -> Z -> R) (f : I) :
  inhabited I /\ bounded_class F ->
  D ((affine_members c d F) f) = c * D (F f) + d.
Proof. reading. Qed.

Theorem average_of_mapped_members (I Z : Type) (m : nat) (c d : R)
    (F : I -> Z -> R) (f : I) (s : sample Z m) :
  1 <= INR m -> mean ((affine_members c d F) f) s = c * mean (F f) s + d.
Proof. reading. Qed.

Theorem excess_risk_of_mapped_members (I Z : Type) (c d : R) (D : law Z)
    (F : I -> Z -> R) (f : I) :
  inhabited I /\ bounded_class F -> 0 <= c ->
  (D ((affine_members c d F) f) - inf (fun k => D ((affine_members c d F) k)))
    = c * (D (F f) - inf (fun k => D (F k))).
Proof. reading. Qed.

Theorem expected_gap_of_mapped_members (I Z : Type) (m : nat) (c d : R)
    (D : law Z) (F : I -> Z -> R) :
  inhabited I /\ bounded_class F -> 0 <= c -> 1 <= INR m ->
  expected_gap D (affine_members c d F) m = c * expected_gap D F m.
Proof. reading. Qed.

Theorem posterior_risk_of_mapped_members (I Z : Type) (c d : R) (D : law Z)
    (F : I -> Z -> R) (P : law I) (f : posterior P) :
  inhabited I /\ bounded_class F ->
  posterior_risk D (affine_members c d F) f = c * posterior_risk D F f + d.
Proof. reading. Qed.

Theorem posterior_emp_risk_of_mapped_members (I Z : Type) (m : nat) (c d : R)
    (F : I -> Z -> R) (P : law I) (s : sample Z m) (f : posterior P) :
  inhabited I /\ bounded_class F -> 1 <= INR m ->
  posterior_emp_risk (affine_members c d F) f s = c * posterior_emp_risk F f s
    + d.
Proof. reading. Qed.

Theorem rad_of_mapped_members (I Z : Type) (m : nat) (c d : R) (D : law Z)
    (F : I -> Z -> R) :
  inhabited I /\ bounded_class F -> 0 <= c ->
  rad D (affine_members c d F) m = c * rad D F m.
Proof. reading. Qed.

Theorem rad_of_mapped_members_reflected (I Z : Type) (m : nat) (c d : R)
    (D : law Z) (F : I -> Z -> R) :
  inhabited I /\ bounded_class F -> c <= 0 ->
  rad D (affine_members c d F) m = (- c) * rad D F m.
Proof. reading. Qed.

Theorem emp_rad_of_mapped_members (I Z : Type) (m : nat) (c d : R)
    (F : I -> Z -> R) (s : sample Z m) :
  inhabited I /\ pointwise_bounded F -> 0 <= c ->
  emp_rad (affine_members c d F) s = c * emp_rad F s.
Proof. reading. Qed.

Theorem emp_rad_of_mapped_members_reflected (I Z : Type) (m : nat) (c d : R)
    (F : I -> Z -> R) (s : sample Z m) :
  inhabited I /\ pointwise_bounded F -> c <= 0 ->
  emp_rad (affine_members c d F) s = (- c) * emp_rad F s.
Proof. reading. Qed.

Theorem error_of_flipped (I Z : Type) (D : law Z) (F : I -> Z -> R) (f : I)
    (y : Z -> R) :
  sign_valued y -> inhabited I /\ binary_class F ->
  risk D (fun z => - y z) (F f) = 1 - risk D y (F f).
Proof. reading. Qed.

Theorem emp_error_of_flipped (I Z : Type) (m : nat) (F : I -> Z -> R) (f : I)
    (s : sample Z m) (y : Z -> R) :
  sign_valued y -> inhabited I /\ binary_class F -> 1 <= INR m ->
  emp_risk (fun z => - y z) (F f) s = 1 - emp_risk y (F f) s.
Proof. reading. Qed.

Theorem sum_of_opposite_terms (Z : Type) (m : nat) (Xs : nat -> Z -> R)
    (s : sample Z m) :
  indexed_total (fun k z => - Xs k z) s = - (indexed_total Xs s).
Proof. reading. Qed.

Theorem expected_sum_of_opposite_terms (Z : Type) (m : nat) (cs : nat -> R)
    (Xs : nat -> Z -> R) (laws : nat -> law Z) :
  widths Xs cs m ->
  independent laws m (indexed_total (fun k z => - Xs k z)) = - (independent
    laws m (indexed_total Xs)).
Proof. reading. Qed.

Theorem value_of_opposite_function (Z : Type) (m : nat) (g : sample Z m -> R)
    (s : sample Z m) :
  (fun t => - g t) s = - (g s).
Proof. reading. Qed.

Theorem expected_value_of_opposite_function (Z : Type) (m : nat)
    (cs : nat -> R) (g : sample Z m -> R) (laws : nat -> law Z) :
  bounded_differences g cs ->
  independent laws m (fun t => - g t) = - (independent laws m g).
Proof. reading. Qed.

Theorem martingale_sum_of_opposite_differences (Z : Type) (m : nat) (Ds :
    forall (c : nat), sample Z c -> Z -> R) (s : sample Z m) :
  martingale_total (fun k t z => - Ds k t z) s = - (martingale_total Ds s).
Proof. reading. Qed.

Theorem independent_law_of_same_laws (Z : Type) (m : nat) (D : law Z) :
  independent (fun _ : nat => D) m = iid D m.
Proof. reading. Qed.

Theorem squared_widths_of_same_widths (m : nat) (c : R) :
  sum_squares (fun _ : nat => c) m = INR m * c ^ 2.
Proof. reading. Qed.

Theorem sum_of_same_terms (Z : Type) (m : nat) (X : Z -> R) (s : sample Z m) :
  1 <= INR m -> indexed_total (fun _ : nat => X) s = INR m * mean X s.
Proof. reading. Qed.

Theorem expected_sum_of_same_laws (Z : Type) (m : nat) (a b : R) (D : law Z)
    (X : Z -> R) :
  in_range X a b -> 1 <= INR m ->
  independent (fun _ : nat => D) m (indexed_total (fun _ : nat => X)) = INR m *
    D X.
Proof. reading. Qed.

Theorem value_of_total (Z : Type) (m : nat) (Xs : nat -> Z -> R)
    (s : sample Z m) :
  (@indexed_total _ Xs m) s = indexed_total Xs s.
Proof. reading. Qed.

Theorem expected_value_of_total (Z : Type) (m : nat) (Xs : nat -> Z -> R)
    (laws : nat -> law Z) :
  independent laws m (@indexed_total _ Xs m) = independent laws m
    (indexed_total Xs).
Proof. reading. Qed.

Theorem expected_value_of_same_laws (I Z : Type) (m : nat) (D : law Z)
    (F : I -> Z -> R) :
  independent (fun _ : nat => D) m (largest_deviation D F m) = expected_gap D F
    m.
Proof. reading. Qed.

Theorem expectation_of_errors (I Z : Type) (D : law Z) (F : I -> Z -> R)
    (f : I) (y : Z -> R) :
  D ((error_class y F) f) = risk D y (F f).
Proof. reading. Qed.

Theorem average_of_errors (I Z : Type) (m : nat) (F : I -> Z -> R) (f : I)
    (s : sample Z m) (y : Z -> R) :
  mean ((error_class y F) f) s = emp_risk y (F f) s.
Proof. reading. Qed.

Theorem rad_of_errors (I Z : Type) (m : nat) (D : law Z) (F : I -> Z -> R)
    (y : Z -> R) :
  sign_valued y -> inhabited I /\ binary_class F -> 1 <= INR m ->
  rad D (error_class y F) m = rad D F m / 2.
Proof. reading. Qed.

Theorem emp_rad_of_errors (I Z : Type) (m : nat) (F : I -> Z -> R)
    (s : sample Z m) (y : Z -> R) :
  sign_valued y -> inhabited I /\ binary_class F -> 1 <= INR m ->
  emp_rad (error_class y F) s = emp_rad F s / 2.
Proof. reading. Qed.

Theorem average_of_ramp_losses (I Z : Type) (m : nat) (rho : R)
    (F : I -> Z -> R) (f : I) (s : sample Z m) (y : Z -> R) :
  mean ((ramp_class y rho F) f) s = emp_margin_loss y rho (F f) s.
Proof. reading. Qed.

Theorem gap_of_one_member (I Z : Type) (m : nat) (D : law Z) (F : I -> Z -> R)
    (f : I) (s : sample Z m) :
  inhabited I /\ bounded_class F ->
  D (F f) - mean (F f) s <= (largest_deviation D F m) s.
Proof. intros [? ?]. now apply le_largest_deviation. Qed.

Theorem error_below_ramp (I Z : Type) (rho : R) (D : law Z) (F : I -> Z -> R)
    (f : I) (y : Z -> R) :
  0 < rho -> risk D y (F f) <= D ((ramp_class y rho F) f).
Proof. apply risk_le_ramp. Qed.

Theorem rad_of_ramp_losses (I Z : Type) (m : nat) (rho : R) (D : law Z)
    (F : I -> Z -> R) (y : Z -> R) :
  sign_valued y -> inhabited I /\ bounded_class F -> 1 <= INR m -> 0 < rho ->
  rad D (ramp_class y rho F) m <= rad D (fun k z => y z * F k z) m / rho.
Proof. intros ? [? ?]. now apply ramp_rad_le. Qed.

Theorem emp_rad_of_ramp_losses (I Z : Type) (m : nat) (rho : R)
    (F : I -> Z -> R) (s : sample Z m) (y : Z -> R) :
  sign_valued y -> inhabited I /\ pointwise_bounded F -> 1 <= INR m ->
  0 < rho ->
  emp_rad (ramp_class y rho F) s <= emp_rad (fun k z => y z * F k z) s / rho.
Proof. intros ? [? ?]. now apply ramp_emp_rad_le. Qed.

Theorem labelled_rad_is_rad (I Z : Type) (m : nat) (D : law Z)
    (F : I -> Z -> R) (y : Z -> R) :
  sign_valued y -> inhabited I /\ pointwise_bounded F ->
  rad D (fun k z => y z * F k z) m = rad D F m.
Proof.
  intros ? [? ?]. apply expect_ext. intros. now apply labels_drop_out.
Qed.

Theorem labelled_emp_rad_is_emp_rad (I Z : Type) (m : nat) (F : I -> Z -> R)
    (s : sample Z m) (y : Z -> R) :
  sign_valued y -> inhabited I /\ pointwise_bounded F ->
  emp_rad (fun k z => y z * F k z) s = emp_rad F s.
Proof. intros ? [? ?]. now apply labels_drop_out. Qed.

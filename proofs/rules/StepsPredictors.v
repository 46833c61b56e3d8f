(** * Step lemmas: networks, many classes and learners

    What their hypotheses imply, and the ranges of their quantities. *)

From Symbounds Require Import RulesFacts StepsClasses.
From Symbounds Require Import NetworkRanges VectorContraction Regularized.

(** ** Hypotheses that imply others *)

Theorem bounded_if_two_layer (I Z : Type) (Lambda r : R) (F : I -> Z -> R) :
  (inhabited I /\ two_layer_class F r Lambda) -> 0 <= r ->
  inhabited I /\ bounded_class F.
Proof.
  intros [? ?] ?. eauto using class_in_range_bounded, two_layer_class_in_range.
Qed.

Theorem bounded_if_l1_network (I Z : Type) (depth n : nat) (Lambda r : R)
    (F : I -> Z -> R) :
  (inhabited I /\ l1_network_class F r Lambda depth n) -> 0 <= r ->
  1 <= INR depth -> inhabited I /\ bounded_class F.
Proof.
  intros [? ?] ? ?.
  eauto using class_in_range_bounded, l1_network_class_in_range.
Qed.

Theorem bounded_if_frobenius_network (I Z : Type) (depth : nat) (Lambda r : R)
    (F : I -> Z -> R) :
  (inhabited I /\ frobenius_network_class F r Lambda depth) -> 0 <= r ->
  1 <= INR depth -> inhabited I /\ bounded_class F.
Proof.
  intros [? ?] ? _.
  eauto using class_in_range_bounded, frobenius_network_class_in_range.
Qed.

Theorem pointwise_bounded_if_lipschitz_class (I Z : Type) (n : nat)
    (K Lambda : R) (F : I -> Z -> R) :
  (inhabited I /\ lipschitz_class F K Lambda n) -> 0 <= K ->
  inhabited I /\ pointwise_bounded F.
Proof.
  intros [? (theta & short & closer)] _. split; [easy |].
  apply (vector_image_pointwise_bounded F (fun i _ => theta i) n K);
    eauto using parameters_bounded.
Qed.

Theorem pointwise_bounded_if_centred_image (I Z : Type) (K : R)
    (F G : I -> Z -> R) :
  centred_lipschitz_image F G K -> (inhabited I /\ pointwise_bounded G) ->
  0 <= K -> inhabited I /\ pointwise_bounded F.
Proof.
  intros (phi & maps & image) [? ?] ?. split; [easy |].
  apply (lipschitz_image_pointwise_bounded F G K); try easy.
  exists phi. split; [apply maps | easy].
Qed.

Theorem pointwise_bounded_if_vector_image (I Z : Type) (n : nat) (K : R)
    (F : I -> Z -> R) (Fs : I -> Z -> nat -> R) :
  vector_lipschitz_image Fs n F K ->
  (inhabited I /\ coordinates_bounded Fs n) -> 0 <= K ->
  inhabited I /\ pointwise_bounded F.
Proof. intros ? [? ?] _. eauto using vector_image_pointwise_bounded. Qed.

Theorem stable_at_its_constant (I Z : Type) (m : nat) (M beta : R)
    (F : I -> Z -> R) (run : sample Z m -> I) :
  stability_constant F run <= beta -> (inhabited I /\ class_in_range F 0 M) ->
  class_in_range F 0 M /\ stable F run beta.
Proof. intros ? [_ ?]. eauto using stable_of_constant. Qed.

Theorem double_growth_is_growth (I Z : Type) (m : nat) (F : I -> Z -> R) :
  growth F (2 * m) = growth F (whole (2 * INR m)).
Proof.
  f_equal. apply INR_eq. pose proof (pos_INR m).
  rewrite INR_whole, mult_INR; [easy | integer | lra].
Qed.

(** ** Ranges *)

Theorem range_of_absolute_rad (I Z : Type) (m : nat) (F : I -> Z -> R)
    (s : sample Z m) :
  (inhabited I /\ pointwise_bounded F) -> 0 <= abs_rad F s.
Proof.
  intros [[i] ?]. apply Rmult_le_pos; [| apply inv_INR_nonneg].
  apply le_expect; [boundedness |]. intros sigma.
  rewrite <- (le_sup _ i) by boundedness. apply Rabs_pos.
Qed.

Theorem range_of_vector_rad (I Z : Type) (m n : nat) (Fs : I -> Z -> nat -> R)
    (s : sample Z m) :
  (inhabited I /\ coordinates_bounded Fs n) -> 0 <= vector_rad Fs n s.
Proof. intros [? ?]. now apply vector_rad_nonneg. Qed.

Theorem range_of_multiclass_error (I Z : Type) (k : nat) (D : law Z)
    (Fs : I -> Z -> nat -> R) (Y : Z -> nat) (f : I) :
  0 <= multiclass_risk k Y D (Fs f) /\ multiclass_risk k Y D (Fs f) <= 1.
Proof. apply Pr_range. Qed.

Theorem range_of_multiclass_loss (I Z : Type) (k m : nat) (rho : R)
    (Fs : I -> Z -> nat -> R) (Y : Z -> nat) (f : I) (s : sample Z m) :
  1 <= INR m ->
  0 <= multiclass_margin_loss k Y rho (Fs f) s /\
  multiclass_margin_loss k Y rho (Fs f) s <= 1.
Proof. intros. apply mean_between; [easy | intro; apply ramp_range]. Qed.

Theorem range_of_double_growth (I Z : Type) (m : nat) (F : I -> Z -> R) :
  (inhabited I /\ binary_class F) -> inhabited Z ->
  1 <= growth F (2 * m) /\ is_integer (growth F (2 * m)).
Proof. apply range_of_growth. Qed.

Theorem range_of_tagged_risk (Is : nat -> Type) (Z : Type) (D : law Z)
    (F : forall k, Is k -> Z -> R) (f : sigT Is) :
  classes_in_range F 0 1 ->
  0 <= D (F (projT1 f) (projT2 f)) /\ D (F (projT1 f) (projT2 f)) <= 1.
Proof. intros range. apply expect_between, range. Qed.

Theorem range_of_tagged_emp_risk (Is : nat -> Type) (Z : Type) (m : nat)
    (F : forall k, Is k -> Z -> R) (s : sample Z m) (f : sigT Is) :
  classes_in_range F 0 1 -> 1 <= INR m ->
  0 <= mean (F (projT1 f) (projT2 f)) s /\
  mean (F (projT1 f) (projT2 f)) s <= 1.
Proof. intros range size. apply mean_between; [easy | apply range]. Qed.

Theorem range_of_tagged_rad (Is : nat -> Type) (Z : Type) (m : nat) (D : law Z)
    (F : forall k, Is k -> Z -> R) (f : sigT Is) :
  classes_in_range F 0 1 -> 0 <= rad D (F (projT1 f)) m.
Proof.
  intros range. apply rad_nonneg; [exact (inhabits (projT2 f)) |].
  exact (class_in_range_bounded _ _ _ (range _)).
Qed.

Theorem range_of_tagged_weight (Is : nat -> Type) (Z : Type) (p : nat -> R)
    (F : forall k, Is k -> Z -> R) (f : sigT Is) :
  weights p -> 0 < p (projT1 f) /\ p (projT1 f) <= 1.
Proof. apply weight_range. Qed.

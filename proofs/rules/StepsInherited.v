(** * Step lemmas: the hypotheses that a constructed object inherits

    Reflecting, rescaling and passing to a loss apply a theorem to new objects.
    Those meet its hypotheses because the old ones meet theirs. *)

From Symbounds Require Import RulesSettings.
From Symbounds Require Import Reflection Rademacher Hoeffding Azuma.

Ltac inherited :=
  intros; split_assumptions; subst; repeat apply conj;
  first [ assumption | carry | follows ].

Theorem variable_in_range_of_mapped (Z : Type) (a b c d high low : R)
    (X : Z -> R) :
  in_range X a b -> low <= c * a + d -> c * a + d <= high ->
  low <= c * b + d -> c * b + d <= high -> in_range (affine c d X) low high.
Proof. intros. now apply (affine_in_range c d X a b). Qed.

Theorem in_range_of_mapped_members (I Z : Type) (a b c d high low : R)
    (F : I -> Z -> R) :
  inhabited I /\ class_in_range F a b -> low <= c * a + d ->
  c * a + d <= high -> low <= c * b + d -> c * b + d <= high ->
  inhabited I /\ class_in_range (affine_members c d F) low high.
Proof.
  intros [? ?]. split; [easy | now apply (affine_members_in_range c d F a b)].
Qed.

Theorem bounded_of_mapped_members (I Z : Type) (c d : R) (F : I -> Z -> R) :
  inhabited I /\ bounded_class F ->
  inhabited I /\ bounded_class (affine_members c d F).
Proof. inherited. Qed.

Theorem pointwise_bounded_of_mapped_members (I Z : Type) (c d : R)
    (F : I -> Z -> R) :
  inhabited I /\ pointwise_bounded F ->
  inhabited I /\ pointwise_bounded (affine_members c d F).
Proof. inherited. Qed.

Theorem measurable_of_mapped_members (I Z : Type) (m : nat) (c d : R)
    (D : law Z) (F : I -> Z -> R) :
  swappable D F m -> inhabited I /\ bounded_class F ->
  swappable D (affine_members c d F) m.
Proof. inherited. Qed.

Theorem finite_of_mapped_members (I Z : Type) (N c d : R) (F : I -> Z -> R) :
  size_at_most F N -> size_at_most (affine_members c d F) N.
Proof. inherited. Qed.

Theorem jointly_measurable_of_mapped_members (I Z : Type) (m : nat) (c d : R)
    (D : law Z) (F : I -> Z -> R) (P : law I) :
  prior_swappable D F P m -> inhabited I /\ bounded_class F ->
  inhabited I /\ class_in_range (affine_members c d F) 0 1 -> 1 <= INR m ->
  prior_swappable D (affine_members c d F) P m.
Proof. inherited. Qed.

Theorem continuous_probability_of_mapped_members (I Z : Type) (m : nat)
    (c d : R) (D : law Z) (F : I -> Z -> R) (P : law I) :
  prior_continuous D F P m -> inhabited I /\ bounded_class F ->
  inhabited I /\ class_in_range (affine_members c d F) 0 1 -> 1 <= INR m ->
  prior_continuous D (affine_members c d F) P m.
Proof. inherited. Qed.

Theorem consistent_of_mapped_members (I Z : Type) (m : nat) (c d : R)
    (F : I -> Z -> R) (f : I) (s : sample Z m) :
  (mean (F f) s = 0) -> d = 0 -> 1 <= INR m ->
  mean ((affine_members c d F) f) s = 0.
Proof. intros none -> ?. rewrite affine_member_mean, none by easy. ring. Qed.

Theorem loss_minimisers_of_mapped_members (I Z : Type) (m : nat) (c d : R)
    (F : I -> Z -> R) (f : I) (s : sample Z m) :
  (forall k, mean (F f) s <= mean (F k) s) -> 0 <= c -> 1 <= INR m ->
  forall k, mean ((affine_members c d F) f) s <= mean ((affine_members c d F)
    k) s.
Proof.
  intros least ? ? k. rewrite !affine_member_mean by easy.
  specialize (least k). nra.
Qed.

Theorem labels_of_flipped (Z : Type) (y : Z -> R) :
  sign_valued y -> sign_valued (fun z => - y z).
Proof. inherited. Qed.

Theorem measurable_losses_of_flipped (I Z : Type) (m : nat) (D : law Z)
    (F : I -> Z -> R) (y : Z -> R) :
  margin_swappable D y F m -> sign_valued y ->
  inhabited I /\ binary_class F -> margin_swappable D (fun z => - y z) F m.
Proof. inherited. Qed.

Theorem terms_in_ranges_of_opposite_terms (Z : Type) (m : nat) (cs : nat -> R)
    (Xs : nat -> Z -> R) :
  widths Xs cs m -> widths (fun k z => - Xs k z) cs m.
Proof. inherited. Qed.

Theorem bounded_differences_of_opposite_function (Z : Type) (m : nat)
    (cs : nat -> R) (g : sample Z m -> R) :
  bounded_differences g cs -> bounded_differences (fun t => - g t) cs.
Proof. inherited. Qed.

Theorem martingale_of_opposite_differences (Z : Type) (m : nat) (cs : nat -> R)
    (Ds : forall (c : nat), sample Z c -> Z -> R) (steps : forall (c : nat),
    sample Z c -> law Z) :
  martingale_differences steps Ds cs m ->
  martingale_differences steps (fun k t z => - Ds k t z) cs m.
Proof. inherited. Qed.

Theorem terms_in_ranges_of_same_terms (Z : Type) (m : nat) (a b c : R)
    (X : Z -> R) :
  in_range X a b -> c = b - a ->
  widths (fun _ : nat => X) (fun _ : nat => c) m.
Proof. inherited. Qed.

Theorem bounded_differences_of_total (Z : Type) (m : nat) (cs : nat -> R)
    (Xs : nat -> Z -> R) :
  widths Xs cs m -> bounded_differences (@indexed_total _ Xs m) cs.
Proof. inherited. Qed.

Theorem bounded_differences_of_largest_gap (I Z : Type) (m : nat) (a b c : R)
    (D : law Z) (F : I -> Z -> R) :
  inhabited I /\ class_in_range F a b -> c = (b - a) / INR m ->
  bounded_differences (largest_deviation D F m) (fun _ : nat => c).
Proof. inherited. Qed.

Theorem in_range_of_errors (I Z : Type) (F : I -> Z -> R) (y : Z -> R) :
  inhabited I /\ binary_class F ->
  inhabited I /\ class_in_range (error_class y F) 0 1.
Proof. inherited. Qed.

Theorem measurable_of_errors (I Z : Type) (m : nat) (D : law Z)
    (F : I -> Z -> R) (y : Z -> R) :
  margin_swappable D y F m -> sign_valued y ->
  inhabited I /\ binary_class F -> swappable D (error_class y F) m.
Proof. inherited. Qed.

Theorem in_range_of_ramp_losses (I Z : Type) (rho : R) (F : I -> Z -> R)
    (y : Z -> R) :
  inhabited I /\ pointwise_bounded F ->
  inhabited I /\ class_in_range (ramp_class y rho F) 0 1.
Proof. inherited. Qed.

Theorem measurable_of_ramp_losses (I Z : Type) (m : nat) (rho : R) (D : law Z)
    (F : I -> Z -> R) (y : Z -> R) :
  margin_swappable D y F m -> 0 < rho -> swappable D (ramp_class y rho F) m.
Proof. inherited. Qed.

Theorem bounded_of_errors (I Z : Type) (F : I -> Z -> R) (y : Z -> R) :
  inhabited I /\ binary_class F ->
  inhabited I /\ bounded_class (error_class y F).
Proof. inherited. Qed.

Theorem bounded_of_ramp_losses (I Z : Type) (rho : R) (F : I -> Z -> R)
    (y : Z -> R) :
  inhabited I /\ pointwise_bounded F ->
  inhabited I /\ bounded_class (ramp_class y rho F).
Proof. inherited. Qed.

Theorem few_sign_patterns (I Z : Type) (m : nat) (N c : R) (F : I -> Z -> R) :
  inhabited I /\ binary_class F -> N = growth F m -> c = sqrt (INR m) ->
  inhabited I /\ (forall t : sample Z m, vectors_at_most F t N /\ norms_at_most
    F t c).
Proof.
  intros [? ?] -> ->. split; [easy |]. intros s.
  split; [now apply vectors_at_most_growth | now apply binary_norms].
Qed.

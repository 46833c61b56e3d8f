(** * Step lemmas: what the hypotheses on a class imply

    A statement lists only what its user must assume.  Its derivation often
    needs more: that a linear class is bounded, or that a risk lies in
    [0, 1]. *)

From Symbounds Require Import RulesSettings.

Ltac implied := intros; split_assumptions; repeat apply conj; follows.

Ltac within :=
  intros; split_assumptions;
  lazymatch goal with
  | |- _ _ ?q /\ _ => note_range q
  | |- 0 <= ?q => note_range q
  end; lra.

(** ** Hypotheses that imply others *)

Theorem example_from_law (Z : Type) (D : law Z) :
  (D = D) -> inhabited Z.
Proof. intros _. exact (law_inhabited D). Qed.

Theorem example_from_sample (Z : Type) (m : nat) (s : sample Z m) :
  (s = s) -> 1 <= INR m -> inhabited Z.
Proof. intros _. exact (sample_inhabited s). Qed.

Theorem bounded_if_in_range (I Z : Type) (a b : R) (F : I -> Z -> R) :
  inhabited I /\ class_in_range F a b -> inhabited I /\ bounded_class F.
Proof. implied. Qed.

Theorem bounded_if_binary (I Z : Type) (F : I -> Z -> R) :
  inhabited I /\ binary_class F -> inhabited I /\ bounded_class F.
Proof. implied. Qed.

Theorem bounded_if_linear (I Z : Type) (Lambda r : R) (F : I -> Z -> R) :
  inhabited I /\ linear_class F r Lambda -> inhabited I /\ bounded_class F.
Proof. implied. Qed.

Theorem bounded_if_affine (I Z : Type) (B Lambda r : R) (F : I -> Z -> R) :
  inhabited I /\ affine_class F r Lambda B -> inhabited I /\ bounded_class F.
Proof. implied. Qed.

Theorem bounded_if_l1_linear (I Z : Type) (n : nat) (Lambda r : R)
    (F : I -> Z -> R) :
  inhabited I /\ l1_class F r Lambda n -> 0 <= r ->
  inhabited I /\ bounded_class F.
Proof. implied. Qed.

Theorem bounded_if_zero_one_losses (I Z : Type) (F G : I -> Z -> R)
    (y : Z -> R) :
  zero_one_class F G y -> inhabited I /\ binary_class G ->
  inhabited I /\ bounded_class F.
Proof. implied. Qed.

Theorem bounded_if_convex_hull (I J Z : Type) (F : I -> Z -> R)
    (F2 : J -> Z -> R) :
  inhabited I /\ in_convex_hull F F2 -> inhabited J /\ bounded_class F2 ->
  inhabited I /\ bounded_class F.
Proof. implied. Qed.

Theorem pointwise_bounded_if_bounded (I Z : Type) (F : I -> Z -> R) :
  inhabited I /\ bounded_class F -> inhabited I /\ pointwise_bounded F.
Proof. implied. Qed.

Theorem pointwise_bounded_if_kernel (I Z : Type) (Lambda : R) (F : I -> Z -> R)
    (K : Z -> Z -> R) :
  inhabited I /\ kernel_class F K Lambda ->
  inhabited I /\ pointwise_bounded F.
Proof. implied. Qed.

Theorem pointwise_bounded_if_few_vectors (I Z : Type) (m : nat) (N r : R)
    (F : I -> Z -> R) :
  inhabited I /\ (forall t : sample Z m, vectors_at_most F t N /\ norms_at_most
    F t r) ->
  1 <= INR m -> inhabited I /\ pointwise_bounded F.
Proof. implied. Qed.

Theorem pointwise_bounded_if_scaled (I Z : Type) (c : R) (F G : I -> Z -> R) :
  scaled_by F G c -> inhabited I /\ pointwise_bounded G ->
  inhabited I /\ pointwise_bounded F.
Proof. implied. Qed.

Theorem pointwise_bounded_if_shifted (I Z : Type) (F G : I -> Z -> R) :
  shift_of F G -> inhabited I /\ pointwise_bounded G ->
  inhabited I /\ pointwise_bounded F.
Proof. implied. Qed.

Theorem pointwise_bounded_if_lipschitz_image (I Z : Type) (L : R)
    (F G : I -> Z -> R) :
  lipschitz_image F G L -> inhabited I /\ pointwise_bounded G -> 0 <= L ->
  inhabited I /\ pointwise_bounded F.
Proof. implied. Qed.

Theorem pointwise_bounded_if_convex_hull (I J Z : Type) (F : I -> Z -> R)
    (F2 : J -> Z -> R) :
  inhabited I /\ in_convex_hull F F2 -> inhabited J /\ pointwise_bounded F2 ->
  inhabited I /\ pointwise_bounded F.
Proof. implied. Qed.

Theorem pointwise_bounded_if_sums (I J J2 Z : Type) (F : I -> Z -> R)
    (F2 : J -> Z -> R) (F3 : J2 -> Z -> R) :
  inhabited I /\ sums_of F F2 F3 -> inhabited J /\ pointwise_bounded F2 ->
  inhabited J2 /\ pointwise_bounded F3 -> inhabited I /\ pointwise_bounded F.
Proof. implied. Qed.

Theorem binary_if_hyperplanes (I Z : Type) (n : nat) (F : I -> Z -> R) :
  hyperplanes F n -> inhabited I /\ binary_class F.
Proof. implied. Qed.

Theorem binary_if_homogeneous_hyperplanes (I Z : Type) (n : nat)
    (F : I -> Z -> R) :
  homogeneous_hyperplanes F n -> inhabited I /\ binary_class F.
Proof. implied. Qed.

Theorem binary_if_canonical_hyperplanes (I Z : Type) (Lambda r : R)
    (F : I -> Z -> R) :
  inhabited I /\ canonical_hyperplanes F r Lambda ->
  inhabited I /\ binary_class F.
Proof. implied. Qed.

Theorem finite_vc_if_hyperplanes (I Z : Type) (n : nat) (F : I -> Z -> R) :
  hyperplanes F n -> 1 <= INR n ->
  inhabited I /\ (exists k : R, vc_at_most F k).
Proof. intros. split; [follows | eauto using hyperplane_vc_at_most]. Qed.

Theorem finite_vc_if_homogeneous_hyperplanes (I Z : Type) (n : nat)
    (F : I -> Z -> R) :
  homogeneous_hyperplanes F n -> 1 <= INR n ->
  inhabited I /\ (exists k : R, vc_at_most F k).
Proof. intros. split; [follows | eauto using homogeneous_vc_at_most]. Qed.

Theorem finite_vc_if_canonical_hyperplanes (I Z : Type) (Lambda r : R)
    (F : I -> Z -> R) :
  inhabited I /\ canonical_hyperplanes F r Lambda -> 0 <= r -> 0 <= Lambda ->
  inhabited I /\ (exists k : R, vc_at_most F k).
Proof. intros [? ?] ? ?. eauto using canonical_vc_at_most. Qed.

Theorem in_range_if_binary (I Z : Type) (F : I -> Z -> R) :
  inhabited I /\ binary_class F -> inhabited I /\ class_in_range F (- 1) 1.
Proof.
  intros [? binary]. split; [easy |]. intros i z. destruct (binary i z); lra.
Qed.

Theorem variable_in_range_if_in_range (I Z : Type) (a b : R) (F : I -> Z -> R)
    (f : I) :
  inhabited I /\ class_in_range F a b -> in_range (F f) a b.
Proof. intros [_ range]. apply range. Qed.

Theorem vc_at_most_its_dimension (I Z : Type) (d : R) (F : I -> Z -> R) :
  vc_dimension F <= d -> inhabited I /\ (exists k : R, vc_at_most F k) ->
  vc_at_most F d.
Proof.
  intros ? [? [k finite]] m s shattered.
  pose proof (vc_dimension_between F k s finite shattered). lra.
Qed.

(** ** Ranges *)

Theorem range_of_mean (Z : Type) (a b : R) (D : law Z) (X : Z -> R) :
  in_range X a b -> a <= D X /\ D X <= b.
Proof. within. Qed.

Theorem range_of_sample_mean (Z : Type) (m : nat) (a b : R) (X : Z -> R)
    (s : sample Z m) :
  in_range X a b -> 1 <= INR m -> a <= mean X s /\ mean X s <= b.
Proof. within. Qed.

Theorem range_of_test_risk (Z : Type) (D : law Z) (X y : Z -> R) :
  0 <= risk D y X /\ risk D y X <= 1.
Proof. within. Qed.

Theorem range_of_test_errors (Z : Type) (m : nat) (X : Z -> R) (s : sample Z m)
    (y : Z -> R) :
  0 <= errors y X s /\ errors y X s <= INR m /\ is_integer (errors y X s).
Proof.
  pose proof (errors_range y X s) as [? ?]. repeat split; [easy .. |].
  unfold errors. clear. induction s; cbn [total]; [integer |].
  apply integer_sum; [| easy]. unfold error, indicator.
  destruct decide; integer.
Qed.

Theorem range_of_learned_risk (I Z : Type) (m : nat) (M beta : R) (D : law Z)
    (F : I -> Z -> R) (run : sample Z m -> I) (s : sample Z m) :
  (class_in_range F 0 M /\ stable F run beta) ->
  0 <= D (F (run s)) /\ D (F (run s)) <= M.
Proof. within. Qed.

Theorem range_of_learned_emp_risk (I Z : Type) (m : nat) (M beta : R)
    (F : I -> Z -> R) (run : sample Z m -> I) (s : sample Z m) :
  (class_in_range F 0 M /\ stable F run beta) -> 1 <= INR m ->
  0 <= mean (F (run s)) s /\ mean (F (run s)) s <= M.
Proof. within. Qed.

Theorem range_of_expectation (I Z : Type) (a b : R) (D : law Z)
    (F : I -> Z -> R) (f : I) :
  inhabited I /\ class_in_range F a b -> a <= D (F f) /\ D (F f) <= b.
Proof. within. Qed.

Theorem range_of_average (I Z : Type) (m : nat) (a b : R) (F : I -> Z -> R)
    (f : I) (s : sample Z m) :
  inhabited I /\ class_in_range F a b -> 1 <= INR m ->
  a <= mean (F f) s /\ mean (F f) s <= b.
Proof. within. Qed.

Theorem range_of_excess_risk (I Z : Type) (a b : R) (D : law Z)
    (F : I -> Z -> R) (f : I) :
  inhabited I /\ class_in_range F a b ->
  0 <= (D (F f) - inf (fun k => D (F k))) /\ (D (F f) - inf (fun k => D (F k)))
    <= b - a.
Proof. within. Qed.

Theorem range_of_weight (I : Type) (f : I) (p : I -> R) :
  weights p -> 0 < p f /\ p f <= 1.
Proof. within. Qed.

Theorem range_of_posterior_risk (I Z : Type) (a b : R) (D : law Z)
    (F : I -> Z -> R) (P : law I) (f : posterior P) :
  inhabited I /\ class_in_range F a b ->
  a <= posterior_risk D F f /\ posterior_risk D F f <= b.
Proof. within. Qed.

Theorem range_of_posterior_emp_risk (I Z : Type) (m : nat) (a b : R)
    (F : I -> Z -> R) (P : law I) (s : sample Z m) (f : posterior P) :
  inhabited I /\ class_in_range F a b -> 1 <= INR m ->
  a <= posterior_emp_risk F f s /\ posterior_emp_risk F f s <= b.
Proof. within. Qed.

Theorem range_of_divergence (I : Type) (P : law I) (f : posterior P) :
  0 <= divergence f.
Proof. within. Qed.

Theorem range_of_error (I Z : Type) (D : law Z) (F : I -> Z -> R) (f : I)
    (y : Z -> R) :
  0 <= risk D y (F f) /\ risk D y (F f) <= 1.
Proof. within. Qed.

Theorem range_of_emp_error (I Z : Type) (m : nat) (F : I -> Z -> R) (f : I)
    (s : sample Z m) (y : Z -> R) :
  1 <= INR m -> 0 <= emp_risk y (F f) s /\ emp_risk y (F f) s <= 1.
Proof. within. Qed.

Theorem range_of_excess_error (I Z : Type) (D : law Z) (F : I -> Z -> R)
    (f : I) (y : Z -> R) :
  0 <= excess_risk D y F f /\ excess_risk D y F f <= 1.
Proof. within. Qed.

Theorem range_of_ramp_loss (I Z : Type) (m : nat) (rho : R) (F : I -> Z -> R)
    (f : I) (s : sample Z m) (y : Z -> R) :
  1 <= INR m ->
  0 <= emp_margin_loss y rho (F f) s /\ emp_margin_loss y rho (F f) s <= 1.
Proof. within. Qed.

Theorem range_of_margin_error (I Z : Type) (m : nat) (rho : R)
    (F : I -> Z -> R) (f : I) (s : sample Z m) (y : Z -> R) :
  1 <= INR m ->
  0 <= mean (below_margin y rho (F f)) s /\ mean (below_margin y rho (F f)) s
    <= 1.
Proof. within. Qed.

Theorem range_of_weak_margin_error (I Z : Type) (m : nat) (rho : R)
    (F : I -> Z -> R) (f : I) (s : sample Z m) (y : Z -> R) :
  1 <= INR m ->
  0 <= mean (within_margin y rho (F f)) s /\ mean (within_margin y rho (F f)) s
    <= 1.
Proof. within. Qed.

Theorem range_of_rad (I Z : Type) (m : nat) (D : law Z) (F : I -> Z -> R) :
  inhabited I /\ bounded_class F -> 0 <= rad D F m.
Proof. within. Qed.

Theorem range_of_emp_rad (I Z : Type) (m : nat) (F : I -> Z -> R)
    (s : sample Z m) :
  inhabited I /\ pointwise_bounded F -> 0 <= emp_rad F s.
Proof. within. Qed.

Theorem range_of_labelled_rad (I Z : Type) (m : nat) (D : law Z)
    (F : I -> Z -> R) (y : Z -> R) :
  sign_valued y -> inhabited I /\ bounded_class F ->
  0 <= rad D (fun k z => y z * F k z) m.
Proof. intros ? [? ?]. apply rad_nonneg; follows. Qed.

Theorem range_of_labelled_emp_rad (I Z : Type) (m : nat) (F : I -> Z -> R)
    (s : sample Z m) (y : Z -> R) :
  sign_valued y -> inhabited I /\ pointwise_bounded F ->
  0 <= emp_rad (fun k z => y z * F k z) s.
Proof.
  intros ? [? ?]. rewrite labels_drop_out by easy. now apply emp_rad_nonneg.
Qed.

Theorem range_of_growth (I Z : Type) (m : nat) (F : I -> Z -> R) :
  inhabited I /\ binary_class F -> inhabited Z ->
  1 <= growth F m /\ is_integer (growth F m).
Proof. intros [? ?] ?. auto using growth_at_least, integer_growth. Qed.

Theorem growth_is_a_count (I Z : Type) (m : nat) (F : I -> Z -> R) :
  0 <= growth F m /\ is_integer (growth F m).
Proof.
  split; [| apply integer_growth].
  destruct (classic (inhabited (sample Z m))) as [[s] | empty].
  - apply (Rle_trans _ (patterns F s)); [apply count_range |].
    apply patterns_le_growth.
  - unfold growth. rewrite sup_empty by easy. lra.
Qed.

Theorem range_of_trace (I Z : Type) (m : nat) (Lambda : R) (F : I -> Z -> R)
    (K : Z -> Z -> R) (s : sample Z m) :
  inhabited I /\ kernel_class F K Lambda -> 0 <= trace K s.
Proof. within. Qed.

Theorem binary_emp_rad_at_most (I Z : Type) (m : nat) (F : I -> Z -> R)
    (s : sample Z m) :
  inhabited I /\ binary_class F -> 1 <= INR m -> emp_rad F s <= 1.
Proof. intros [? ?]. now apply binary_emp_rad_le. Qed.

Theorem binary_rad_at_most (I Z : Type) (m : nat) (D : law Z) (F : I -> Z -> R)
    :
  inhabited I /\ binary_class F -> 1 <= INR m -> rad D F m <= 1.
Proof.
  intros [? ?] ?. assert (bounded_class F) by follows.
  apply expect_le; [boundedness |]. intros. now apply binary_emp_rad_le.
Qed.

Theorem growth_at_most_all (I Z : Type) (m : nat) (F : I -> Z -> R) :
  growth F m <= Rpower 2 (INR m).
Proof. apply growth_at_most. Qed.

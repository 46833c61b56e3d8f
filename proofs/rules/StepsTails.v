(** * Step lemmas: light tails and the sample variance

    A two-sided hypothesis holds for the opposite variable too, about the
    opposite centre. That turns an upper tail into a lower one. *)

From Symbounds Require Import RulesSettings Subgaussian EmpiricalBernstein.
From Symbounds Require Import Reflection.

(** ** Hypotheses *)

Theorem mean_and_variance_of_opposite (Z : Type) (variance : R) (centre : R)
    (D : law Z) (X : Z -> R) :
  mean_and_variance D X centre variance ->
  mean_and_variance D (fun z => - X z) (- centre) variance.
Proof.
  intros moments u.
  apply (mean_at_most_mono _ _ _ (moments (- u))); intros; lra.
Qed.

Theorem predictable_widths_of_opposite_differences (Z : Type) (m : nat)
    (cs : nat -> R) (Ds : forall (c : nat), sample Z c -> Z -> R)
    (steps : forall (c : nat), sample Z c -> law Z) :
  predictable_widths steps Ds cs m ->
  predictable_widths steps (fun k t z => - Ds k t z) cs m.
Proof.
  intros widths k past (centred & a & range)%(widths k past). split.
  - rewrite expect_opp by eauto using in_range_bounded. lra.
  - exists (- a - cs k). intros z. specialize (range z). lra.
Qed.

Theorem subgaussian_of_opposite (Z : Type) (sigma : R) (centre : R) (D : law Z)
    (X : Z -> R) :
  subgaussian D X centre sigma ->
  subgaussian D (fun z => - X z) (- centre) sigma.
Proof. apply subgaussian_opp. Qed.

Theorem subexponential_of_opposite (Z : Type) (b sigma : R) (centre : R)
    (D : law Z) (X : Z -> R) :
  subexponential D X centre sigma b ->
  subexponential D (fun z => - X z) (- centre) sigma b.
Proof.
  intros light t small. rewrite <- Rabs_Ropp in small.
  apply (mean_exp_shift _ 0 _ _ (light (- t) small)); intros; lra.
Qed.

Theorem subgaussian_terms_of_opposite_terms (Z : Type) (m : nat)
    (cs mus : nat -> R) (Xs : nat -> Z -> R) (laws : nat -> law Z) :
  subgaussian_terms laws Xs mus cs m ->
  subgaussian_terms laws (fun k z => - Xs k z) (fun k => - mus k) cs m.
Proof. intros light k inside. now apply subgaussian_opp, light. Qed.

Theorem subgaussian_differences_of_opposite_differences (Z : Type) (m : nat)
    (sigma : R) (Ds : forall k, sample Z k -> Z -> R)
    (steps : forall k, sample Z k -> law Z) :
  subgaussian_differences steps Ds sigma m ->
  subgaussian_differences steps (fun k t z => - Ds k t z) sigma m.
Proof.
  intros light k past inside. rewrite <- Ropp_0.
  now apply subgaussian_opp, light.
Qed.

Theorem subgaussian_of_mean_as_centre (Z : Type) (a b c : R) (D : law Z)
    (X : Z -> R) :
  in_range X a b -> c = (b - a) / 2 -> subgaussian D X (D X) c.
Proof. intros ? ->. now apply bounded_subgaussian. Qed.

(** ** Quantities *)

Theorem sample_mean_of_opposite (Z : Type) (m : nat) (X : Z -> R)
    (s : sample Z m) :
  mean (fun z => - X z) s = - (mean X s).
Proof. apply mean_opp. Qed.

Theorem observation_of_opposite (Z : Type) (X : Z -> R) (x : Z) :
  (fun z => - X z) x = - (X x).
Proof. reflexivity. Qed.

Theorem stated_mean_of_opposite (Z : Type) (centre : R) (X : Z -> R) :
  (- centre) = - (centre).
Proof. reflexivity. Qed.

Theorem stated_mean_of_mean_as_centre (Z : Type) (D : law Z) (X : Z -> R) :
  (D X) = D X.
Proof. reflexivity. Qed.

Theorem stated_sum_of_opposite_terms (Z : Type) (m : nat) (mus : nat -> R)
    (Xs : nat -> Z -> R) :
  sum_below m (fun k => - mus k) = - (sum_below m mus).
Proof. induction m; cbn; lra. Qed.

Theorem partial_sum_of_opposite_differences (Z : Type) (k m : nat)
    (Ds : forall k, sample Z k -> Z -> R) (s : sample Z m) :
  partial_sum (fun k t z => - Ds k t z) k s = - (partial_sum Ds k s).
Proof.
  assert (totals : forall n (t : sample Z n),
    martingale_total (fun k t z => - Ds k t z) t = - martingale_total Ds t).
  { induction t; cbn; lra. }
  unfold partial_sum. induction s as [| j z past IH]; cbn [at_time]; [easy |].
  now destruct (Nat.leb k j).
Qed.

Theorem sample_variance_of_mapped (Z : Type) (m : nat) (c d : R) (X : Z -> R)
    (s : sample Z m) :
  1 <= INR m -> sample_variance (affine c d X) s = c ^ 2 * sample_variance X s.
Proof.
  intros size. unfold sample_variance, affine. rewrite (mean_affine X) by easy.
  generalize (mean X s). intros centre. unfold mean, Rdiv.
  rewrite <- Rmult_assoc, <- total_scale. f_equal. apply total_ext.
  intros. ring.
Qed.

Theorem range_of_sample_variance (Z : Type) (m : nat) (a b : R) (X : Z -> R)
    (s : sample Z m) :
  in_range X a b -> 1 <= INR m ->
  0 <= sample_variance X s /\ sample_variance X s <= (b - a) ^ 2 / 4.
Proof.
  intros range size. split; [apply sample_variance_nonneg |].
  pose proof (pow2_ge_0 (mean X s - (a + b) / 2)).
  enough (spread : mean (fun z => (X z - (a + b) / 2) ^ 2) s <= (b - a) ^ 2 / 4)
    by (rewrite mean_square_distance in spread; lra).
  rewrite <- (mean_const ((b - a) ^ 2 / 4) s size). apply mean_mono.
  intros z. specialize (range z). nra.
Qed.

(** * Step lemmas: covers and the entropy integral

    A covering number of the parameters gives covers of a class that is
    Lipschitz in them. A bound on the entropy gives Dudley's integral, as it
    stands or through a primitive. *)

From Symbounds Require Import BallCovering CoverRanges Entropy.

(** ** What a cover implies *)

Theorem bounded_if_covered_by_small (I Z : Type) (m : nat) (N r u : R)
    (F : I -> Z -> R) :
  (inhabited I /\ (forall t : sample Z m, covered_by_small F t u N r)) ->
  1 <= INR m -> inhabited I /\ bounded_class F.
Proof.
  intros [? cover] size. split; [easy |].
  now apply (class_in_range_bounded F _ _
               (covered_by_small_in_range F m _ _ _ cover size)).
Qed.

Theorem pointwise_bounded_if_within_radius (I Z : Type) (m : nat) (r : R)
    (F : I -> Z -> R) :
  (inhabited I /\ (forall t : sample Z m, in_ball (sample_distance t) F r)) ->
  1 <= INR m -> inhabited I /\ pointwise_bounded F.
Proof. intros [? ?] ?. eauto using in_ball_pointwise_bounded. Qed.

Theorem coverable_if_ball_subset (I : Type) (n : nat) (r u : R)
    (d : I -> I -> R) :
  ball_subset d n r -> 0 <= r -> 0 < u -> coverable d u.
Proof. eauto using coverable_of_covered, ball_subset_covered. Qed.

Theorem coverable_if_packings_at_most (I : Type) (N u : R) (d : I -> I -> R) :
  (pseudometric d /\ packings_at_most d (fun k => k) u N) -> 0 < u ->
  coverable d u.
Proof.
  intros [? ?] ?. apply (coverable_of_covered d u N).
  apply (packing_covering_at_most d (fun i => i)); routine.
Qed.

(** ** From the parameters to the class *)

Theorem uniformly_covered_by_parameters (I Z : Type) (K N u : R)
    (F : I -> Z -> R) (d : I -> I -> R) :
  covering_number d (u / K) <= N -> coverable d (u / K) ->
  (inhabited I /\ lipschitz_in F d K) -> 0 < K -> uniformly_covered F u N.
Proof. intros ? ? [_ ?] ?. now apply (parameters_cover d F K). Qed.

Theorem covered_by_parameters (I Z : Type) (m : nat) (K N r u : R)
    (F : I -> Z -> R) (d : I -> I -> R) :
  covering_number d (u / K) <= N -> coverable d (u / K) ->
  (inhabited I /\ lipschitz_in F d K) -> 0 < K ->
  (forall t : sample Z m, forall k, sample_distance t (F k) (fun _ => 0) <= r)
    -> 0 <= u ->
  inhabited I /\ (forall t : sample Z m, covered_by_small F t u N r).
Proof.
  intros ? ? [? ?] ? short ?. split; [easy |]. intros t.
  destruct (covered_of_uniformly F t u N) as (l & few & covers);
    [now apply (parameters_cover d F K) | easy |].
  exists (map F l). rewrite map_length. repeat split; [easy | |].
  - intros i. destruct (covers i) as (j & ? & ?). eauto using in_map.
  - now intros g (j & <- & _)%in_map_iff.
Qed.

Theorem entropy_by_parameters (I Z : Type) (m : nat) (K a b : R) (g : R -> R)
    (F : I -> Z -> R) (d : I -> I -> R) :
  (forall u, 0 < u -> covering_number d (u / K) <= exp (g u)) ->
  (forall u, 0 < u -> coverable d (u / K)) ->
  (inhabited I /\ lipschitz_in F d K) -> 0 < K -> 0 <= a ->
  forall t : sample Z m, entropy_at_most F t a b g.
Proof.
  intros few finite [_ slope] ? ? t u ?. assert (0 < u) by lra.
  apply covered_of_inside, covered_of_uniformly; [| lra].
  apply (parameters_cover d F K); auto.
Qed.

(** ** The integral *)

Lemma entropy_integral_on_samples {Z I} (F : I -> Z -> R) m a b g J :
  (forall t : sample Z m, entropy_at_most F t a b g) -> a <= b ->
  lower_sums_at_most (fun u => sqrt (g u)) a b J ->
  (forall t : sample Z m, entropy_integral_at_most F t a b J) /\ 0 <= J.
Proof.
  intros entropy ordered small. split; [eauto using entropy_integral_le |].
  rewrite <- (Rmult_0_r (b - a)). auto using one_rectangle, sqrt_pos.
Qed.

Theorem entropy_integral_itself (I Z : Type) (m : nat) (a b : R) (g : R -> R)
    (F : I -> Z -> R) :
  (forall t : sample Z m, entropy_at_most F t a b g) ->
  finite_integral (fun u => sqrt (g u)) a b -> a <= b ->
  (forall t : sample Z m, entropy_integral_at_most F t a b (integral (fun u =>
    sqrt (g u)) a b)) /\ 0 <= integral (fun u => sqrt (g u)) a b.
Proof.
  intros. apply entropy_integral_on_samples with g; try easy.
  now apply lower_sum_le_integral.
Qed.

Theorem entropy_integral_by_primitive (I Z : Type) (m : nat) (a b : R)
    (G g h : R -> R) (F : I -> Z -> R) :
  (forall t : sample Z m, entropy_at_most F t a b g) ->
  (forall u, a <= u -> u <= b -> derivable_pt_lim G u (h u)) ->
  (forall u, a <= u -> u <= b -> sqrt (g u) <= h u) -> a <= b ->
  (forall t : sample Z m, entropy_integral_at_most F t a b (G b - G a)) /\
  0 <= G b - G a.
Proof.
  intros. apply entropy_integral_on_samples with g; try easy.
  apply (lower_sums_of_primitive _ G h). intros u [? ?]. auto.
Qed.

Theorem entropy_integral_by_limit (I Z : Type) (m : nat) (a b low : R)
    (G g h : R -> R) (F : I -> Z -> R) :
  (forall t : sample Z m, entropy_at_most F t a b g) ->
  (forall u, a < u -> u <= b -> derivable_pt_lim G u (h u)) ->
  (forall u, a < u -> u <= b -> sqrt (g u) <= h u) ->
  (forall u, a < u -> u <= b -> low <= G u) -> a < b ->
  (forall t : sample Z m, entropy_integral_at_most F t a b (G b - low)) /\
  0 <= G b - low.
Proof.
  intros. apply entropy_integral_on_samples with g; try routine.
  apply (lower_sums_of_limit _ G h); [easy |]. intros u [? ?]. auto.
Qed.

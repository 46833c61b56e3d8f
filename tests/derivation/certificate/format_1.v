(** symbounds certificate, format 1. Theorems: derived, defined, nonvacuous.

    Check it with `symbounds verify`. The words of its statements are defined in
    the library's Definitions.v, DefinitionsFamilies.v and
    CertificateTerms.v. *)

From Symbounds Require Hoeffding.
From Symbounds Require Import Certificate.

(** By the theorem [hoeffding]. *)
Lemma step_1 :
  forall (Z : Type) (m : nat) (a b epsilon : R) (D : law Z) (X : Z -> R),
  in_range X a b ->
  1 <= INR m ->
  0 <= epsilon ->
  a < b ->
  Pr (iid D m) (fun s => mean X s - D X >= epsilon)
  <= exp (- (2 * INR m * epsilon ^ 2 / (b - a) ^ 2)).
Proof.
  intros. pose proof @Symbounds.Hoeffding.hoeffding as theorem.
  try specialize theorem with (m := m); try specialize theorem with (a := a); try specialize theorem with (b := b); try specialize theorem with (epsilon := epsilon).
  tie theorem.
Qed.

(** By the rule [other_tail]. *)
Lemma step_2 :
  forall (Z : Type) (m : nat) (a b epsilon : R) (D : law Z) (X : Z -> R),
  in_range X a b ->
  1 <= INR m ->
  0 <= epsilon ->
  a < b ->
  Pr (iid D m) (fun s => D X - mean X s >= epsilon)
  <= exp (- (2 * INR m * epsilon ^ 2 / (b - a) ^ 2)).
Proof.
  intros Z m a b epsilon D X ? ? ? ?. split_assumptions.
  as_confidence.
  pose proof (step_1 Z m a b epsilon D (affine (- 1) (a + b) X)) as fact_1.
  read fact_1. discharge 4%nat of fact_1 by assumed.
  as_confidence_in fact_1.
  apply (confidence_step _ _ _ _ _ fact_1); [same_level |].
  clear fact_1. intros s fact_1.
  read fact_1.
  conclude fact_1.
Qed.

(** By the rule [two_sided]. *)
Lemma step_3 :
  forall (Z : Type) (m : nat) (a b epsilon : R) (D : law Z) (X : Z -> R),
  in_range X a b ->
  1 <= INR m ->
  0 <= epsilon ->
  a < b ->
  Pr (iid D m) (fun s => Rabs (mean X s - D X) >= epsilon)
  <= 2 * exp (- (2 * INR m * epsilon ^ 2 / (b - a) ^ 2)).
Proof.
  intros Z m a b epsilon D X ? ? ? ?. split_assumptions.
  as_confidence.
  pose proof (step_1 Z m a b epsilon D X) as fact_1.
  discharge 4%nat of fact_1 by assumed.
  as_confidence_in fact_1.
  pose proof (step_2 Z m a b epsilon D X) as fact_2.
  discharge 4%nat of fact_2 by assumed.
  as_confidence_in fact_2.
  apply (confidence_step _ _ _ _ _ (with_confidence_and _ _ _ _ _ fact_1 fact_2)); [same_level |].
  clear fact_1 fact_2. intros s [fact_1 fact_2].
  by_cases.
Qed.

(** By the rule [assume]. *)
Lemma step_4 :
  forall (Z : Type) (m : nat) (a b delta epsilon : R) (D : law Z) (X : Z -> R),
  in_range X a b ->
  1 <= INR m ->
  0 <= epsilon ->
  a < b ->
  0 < delta ->
  delta < 1 ->
  Pr (iid D m) (fun s => Rabs (mean X s - D X) >= epsilon)
  <= 2 * exp (- (2 * INR m * epsilon ^ 2 / (b - a) ^ 2)).
Proof.
  intros Z m a b delta epsilon D X ? ? ? ? ? ?. split_assumptions.
  as_confidence.
  pose proof (step_3 Z m a b epsilon D X) as fact_1.
  discharge 4%nat of fact_1 by assumed.
  as_confidence_in fact_1.
  apply (confidence_step _ _ _ _ _ fact_1); [same_level |].
  clear fact_1. intros s fact_1.
  conclude fact_1.
Qed.

(** By the rule [specialise]. *)
Lemma step_5 :
  forall (Z : Type) (m : nat) (a b delta : R) (D : law Z) (X : Z -> R),
  in_range X a b ->
  1 <= INR m ->
  0 <= sqrt 2 * (b - a) * sqrt (ln (2 / delta) / INR m) / 2 ->
  a < b ->
  0 < delta ->
  delta < 1 ->
  Pr (iid D m) (fun s => Rabs (mean X s - D X) >= sqrt 2 * (b - a) * sqrt (ln (2 / delta) / INR m) / 2)
  <= delta.
Proof.
  intros Z m a b delta D X ? ? ? ? ? ?. split_assumptions.
  as_confidence.
  pose proof (step_4 Z m a b delta (sqrt 2 * (b - a) * sqrt (ln (2 / delta) / INR m) / 2) D X) as fact_1.
  discharge 6%nat of fact_1 by assumed.
  as_confidence_in fact_1.
  apply (confidence_step _ _ _ _ _ fact_1); [same_level |].
  clear fact_1. intros s fact_1.
  conclude fact_1.
Qed.

(** By the rule [assume]. *)
Lemma step_6 :
  forall (Z : Type) (m : nat) (a b delta : R) (D : law Z) (X : Z -> R),
  in_range X a b ->
  1 <= INR m ->
  a < b ->
  0 < delta ->
  delta < 1 ->
  Pr (iid D m) (fun s => Rabs (mean X s - D X) >= sqrt 2 * (b - a) * sqrt (ln (2 / delta) / INR m) / 2)
  <= delta.
Proof.
  intros Z m a b delta D X ? ? ? ? ?. split_assumptions.
  as_confidence.
  assert (0 <= (sqrt 2 * (b - a) * sqrt (ln (2 / delta) / INR m) / 2)) by (by_slack (sqrt 2 * (b - a) * sqrt (ln (2 / delta) / INR m) / 2)).
  assert (0 <= (sqrt 2 * (b - a) * sqrt (ln (2 / delta) / INR m) / 2)) by lra.
  pose proof (step_5 Z m a b delta D X) as fact_1.
  discharge 6%nat of fact_1 by assumed.
  as_confidence_in fact_1.
  apply (confidence_step _ _ _ _ _ fact_1); [same_level |].
  clear fact_1. intros s fact_1.
  conclude fact_1.
Qed.

(** By the rule [to_confidence]. *)
Lemma step_7 :
  forall (Z : Type) (m : nat) (a b delta : R) (D : law Z) (X : Z -> R),
  in_range X a b ->
  1 <= INR m ->
  a < b ->
  0 < delta ->
  delta < 1 ->
  with_confidence (iid D m) delta (fun s =>
    Rabs (mean X s - D X)
    <= sqrt 2 * (b - a) * sqrt (ln (2 / delta) / INR m) / 2).
Proof.
  intros Z m a b delta D X ? ? ? ? ?. split_assumptions.
  pose proof (step_6 Z m a b delta D X) as fact_1.
  discharge 5%nat of fact_1 by assumed.
  as_confidence_in fact_1.
  apply (confidence_step _ _ _ _ _ fact_1); [same_level |].
  clear fact_1. intros s fact_1.
  conclude fact_1.
Qed.

(** By the rule [union_over_class]. *)
Lemma step_8 :
  forall (Z I_H : Type) (N m : nat) (a b delta : R) (D : law Z) (H : I_H -> Z -> R),
  inhabited I_H /\ class_in_range H a b ->
  size_at_most H (INR N) ->
  1 <= INR m ->
  a < b ->
  0 < delta ->
  delta < 1 ->
  1 <= INR N ->
  with_confidence (iid D m) delta (fun s =>
    forall (i : I_H),
    Rabs (mean (H i) s - D (H i))
    <= sqrt 2 * (b - a) * sqrt (ln (2 * INR N / delta) / INR m) / 2).
Proof.
  intros Z I_H N m a b delta D H ? ? ? ? ? ? ?. split_assumptions.
  over_members H.
  intro i. member_in_range H i.
  pose proof (step_7 Z m a b (delta / INR N) D (H i)) as fact_1.
  discharge 5%nat of fact_1 by assumed.
  apply (confidence_step _ _ _ _ _ fact_1); [same_level |].
  clear fact_1. intros s fact_1.
  conclude fact_1.
Qed.

(** By the rule [specialise]. *)
Lemma step_9 :
  forall (Z I_H : Type) (N m : nat) (M delta : R) (D : law Z) (H : I_H -> Z -> R),
  inhabited I_H /\ class_in_range H 0 M ->
  size_at_most H (INR N) ->
  1 <= INR m ->
  0 < M ->
  0 < delta ->
  delta < 1 ->
  1 <= INR N ->
  with_confidence (iid D m) delta (fun s =>
    forall (i : I_H),
    Rabs (mean (H i) s - D (H i))
    <= M * sqrt 2 * sqrt (ln (2 * INR N / delta) / INR m) / 2).
Proof.
  intros Z I_H N m M delta D H ? ? ? ? ? ? ?. split_assumptions.
  pose proof (step_8 Z I_H N m 0 M delta D H) as fact_1.
  discharge 7%nat of fact_1 by assumed.
  apply (confidence_step _ _ _ _ _ fact_1); [same_level |].
  clear fact_1. intros s fact_1. intros i.
  specialize (fact_1 i).
  conclude fact_1.
Qed.

(** The derived bound. By the rule [union_of_copies]. *)
Theorem derived :
  forall (Z : Type) (I_H : forall j : nat, Type) (N : nat -> nat) (m : nat) (M : nat -> R) (delta : R) (D : law Z) (H : forall j : nat, (I_H j) -> Z -> R),
  (forall (j : nat), 1 <= INR j -> INR j <= 3 -> inhabited (I_H j) /\ class_in_range (H j) 0 (M j)) ->
  (forall (j : nat), 1 <= INR j -> INR j <= 3 -> size_at_most (H j) (INR (N j))) ->
  1 <= INR m ->
  (forall (j : nat), 1 <= INR j -> INR j <= 3 -> 0 < M j) ->
  0 < delta ->
  delta < 1 ->
  (forall (j : nat), 1 <= INR j -> INR j <= 3 -> 1 <= INR (N j)) ->
  with_confidence (iid D m) delta (fun s =>
    forall (j : nat) (i : (I_H j)),
    1 <= INR j ->
    INR j <= 3 ->
    Rabs (mean ((H j) i) s - D ((H j) i))
    <= M j * sqrt 2 * sqrt (ln (6 * INR (N j) / delta) / INR m) / 2).
Proof.
  intros Z I_H N m M delta D H ? ? ? ? ? ? ?. split_assumptions.
  apply (with_confidence_mono _ _ (fun s => forall (j : nat), 1 <= INR j -> INR j <= 3 -> forall (i : (I_H j)), Rabs (mean ((H j) i) s - D ((H j) i))
    <= M j * sqrt 2 * sqrt (ln (6 * INR (N j) / delta) / INR m) / 2)); [| now auto].
  apply (union_of_copies _ _ _ _ _ (equal_shares 3 ltac:(comparison))); [comparison .. |].
  intros j ? ?. at_copy j.
  pose proof (step_9 Z (I_H j) (N j) m (M j) (delta / 3) D (H j)) as fact_1.
  discharge 7%nat of fact_1 by assumed.
  apply (confidence_step _ _ _ _ _ fact_1); [same_level |].
  clear fact_1. intros s fact_1. intros i.
  specialize (fact_1 i).
  conclude fact_1.
Qed.

(** Each root, logarithm and divisor is within its domain. *)
Theorem defined :
  forall (Z : Type) (I_H : forall j : nat, Type) (N : nat -> nat) (m : nat) (M : nat -> R) (delta : R) (D : law Z) (H : forall j : nat, (I_H j) -> Z -> R),
  (forall (j : nat), 1 <= INR j -> INR j <= 3 -> inhabited (I_H j) /\ class_in_range (H j) 0 (M j)) ->
  (forall (j : nat), 1 <= INR j -> INR j <= 3 -> size_at_most (H j) (INR (N j))) ->
  1 <= INR m ->
  (forall (j : nat), 1 <= INR j -> INR j <= 3 -> 0 < M j) ->
  0 < delta ->
  delta < 1 ->
  (forall (j : nat), 1 <= INR j -> INR j <= 3 -> 1 <= INR (N j)) ->
  inhabited Z ->
  forall s : sample Z m, forall (j : nat) (i : (I_H j)),
  1 <= INR j ->
  INR j <= 3 ->
  INR m <> 0 /\
  delta <> 0 /\
  0 < 6 * INR (N j) / delta /\
  0 <= ln (6 * INR (N j) / delta) / INR m /\
  True.
Proof.
  intros; split_assumptions.
  at_copy j.
  try note_range (D ((H j) i)). try note_range (mean ((H j) i) s).
  in_domain.
Qed.

(** The assumptions can hold together. *)
Theorem nonvacuous :
  exists (Z : Type) (I_H : forall j : nat, Type) (N : nat -> nat) (m : nat) (M : nat -> R) (delta : R) (D : law Z) (H : forall j : nat, (I_H j) -> Z -> R),
  (forall (j : nat), 1 <= INR j -> INR j <= 3 -> inhabited (I_H j) /\ class_in_range (H j) 0 (M j)) /\
  (forall (j : nat), 1 <= INR j -> INR j <= 3 -> size_at_most (H j) (INR (N j))) /\
  1 <= INR m /\
  (forall (j : nat), 1 <= INR j -> INR j <= 3 -> 0 < M j) /\
  0 < delta /\
  delta < 1 /\
  (forall (j : nat), 1 <= INR j -> INR j <= 3 -> 1 <= INR (N j)) /\
  True.
Proof.
  exists space.
  exists (fun _ : nat => unit).
  exists (fun _ : nat => (whole 1)).
  exists (whole 1).
  exists (fun _ : nat => 1).
  exists (1 / 2).
  exists two_points.
  exists (fun _ : nat => (flat unit 0)).
  example.
Qed.

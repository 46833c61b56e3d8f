(** * Step lemmas: logic, and events that are likely

    The kernel knows implication, "for all" and equality.  All else that a
    derivation needs is a lemma, stated in the catalogue under the same name. *)

From Symbounds Require Import RulesSteps.

(** ** Logic *)

Theorem anything_at_hand (T : Type) (v : T) :
  v = v.
Proof. reflexivity. Qed.

Theorem truth  :
  True.
Proof. tauto. Qed.

Theorem both_of_and (A B : Prop) :
  A -> B -> A /\ B.
Proof. tauto. Qed.

Theorem left_of_and (A B : Prop) :
  A /\ B -> A.
Proof. tauto. Qed.

Theorem right_of_and (A B : Prop) :
  A /\ B -> B.
Proof. tauto. Qed.

Theorem equal_to_itself (T : Type) (v : T) :
  v = v.
Proof. reflexivity. Qed.

Theorem equal_reversed (T : Type) (v w : T) :
  v = w -> w = v.
Proof. congruence. Qed.

Theorem not_this_one (T : Type) (E : T -> Prop) (v : T) :
  (~ (exists (x : T), E x)) -> ~ (E v).
Proof. firstorder. Qed.

Theorem not_any (T : Type) (E : T -> Prop) :
  (forall (v : T), ~ (E v)) -> ~ (exists (x : T), E x).
Proof. firstorder. Qed.

Theorem not_the_other (A B : Prop) :
  (~ (A /\ B)) -> A -> ~ B.
Proof. tauto. Qed.

Theorem not_both (A B : Prop) :
  (A -> ~ B) -> ~ (A /\ B).
Proof. tauto. Qed.

Theorem below_unless_reached (x y : R) :
  (~ (x >= y)) -> x < y.
Proof. lra. Qed.

Theorem at_most_unless_above (x y : R) :
  (~ (y < x)) -> x <= y.
Proof. lra. Qed.

Theorem not_reached_if_below (x y : R) :
  x < y -> ~ (x >= y).
Proof. lra. Qed.

Theorem not_above_if_at_most (x y : R) :
  x <= y -> ~ (y < x).
Proof. lra. Qed.

Theorem as_supposed (A : Prop) :
  A -> A.
Proof. tauto. Qed.

(** ** Events that are likely *)

Theorem likely_consequence (T : Type) (delta : R) (E E2 : T -> Prop)
    (P : law T) :
  with_confidence P delta E -> (forall (v : T), E v -> E2 v) ->
  with_confidence P delta E2.
Proof. apply with_confidence_mono. Qed.

Theorem likely_looser (T : Type) (delta delta_2 : R) (E : T -> Prop)
    (P : law T) :
  with_confidence P delta E -> delta <= delta_2 ->
  with_confidence P delta_2 E.
Proof. apply with_confidence_le. Qed.

Theorem likely_both (T : Type) (delta delta_2 : R) (E E2 : T -> Prop)
    (P : law T) :
  with_confidence P delta E -> with_confidence P delta_2 E2 ->
  with_confidence P (delta + delta_2) (fun (v : T) => E v /\ E2 v).
Proof. apply with_confidence_and. Qed.

Theorem likely_even_if_trivial (T : Type) (delta : R) (E : T -> Prop)
    (P : law T) :
  (delta < 1 -> with_confidence P delta E) -> with_confidence P delta E.
Proof. apply confidence_below_one. Qed.

Theorem likely_guarded (T : Type) (delta : R) (A : Prop) (E : T -> Prop)
    (P : law T) :
  (A -> with_confidence P delta E) -> 0 <= delta ->
  with_confidence P delta (fun (v : T) => A -> E v).
Proof.
  intros likely ?. destruct (classic A) as [holds | fails].
  - now apply (with_confidence_mono _ _ _ _ (likely holds)).
  - now apply with_confidence_sure.
Qed.

Theorem likely_from_tail (T : Type) (delta : R) (E : T -> Prop) (P : law T) :
  Pr P E <= delta -> with_confidence P delta (fun (v : T) => ~ (E v)).
Proof. now apply tail_iff. Qed.

Theorem likely_to_tail (T : Type) (delta : R) (E : T -> Prop) (P : law T) :
  with_confidence P delta (fun (v : T) => ~ (E v)) -> Pr P E <= delta.
Proof. now apply tail_iff. Qed.

Theorem likely_from_complement (T : Type) (delta : R) (E : T -> Prop)
    (P : law T) :
  delta <= Pr P E -> with_confidence P (1 - delta) E.
Proof. unfold with_confidence. lra. Qed.

Theorem likely_to_complement (T : Type) (delta : R) (E : T -> Prop) (P : law T)
    :
  with_confidence P delta E -> 1 - delta <= Pr P E.
Proof. apply Rge_le. Qed.

(** * What the theorems mean: the output of a learner *)

From Symbounds Require Export DefinitionsClasses.

(** The largest [cost] of a [chosen] member, and 0 if none is chosen. Used only
    for a bounded cost that is not negative. *)
Definition worst_chosen {I} (chosen : I -> Prop) (cost : I -> R) : R :=
  sup (fun i => indicator (chosen i) * cost i).

Section Expectations.
Context {Z I : Type} (D : law Z) (F : I -> Z -> R) (m : nat).

(** Of the worst minimiser, so a bound on it holds however ties are broken. *)
Definition expected_excess_risk : R :=
  iid D m (fun s => worst_chosen (fun i => minimises_mean F i s)
                                 (fun i => D (F i) - inf (fun j => D (F j)))).

Definition expected_consistent_risk : R :=
  iid D m (fun s =>
    worst_chosen (fun i => mean (F i) s = 0) (fun i => D (F i))).
End Expectations.

(** ** Boxes in R^d. [X k z] is coordinate number [k] of the example [z]. *)

Section Boxes.
Context {Z : Type} (X : nat -> Z -> R) (d : nat) (target : Z -> Prop).

(** A product of intervals. Each may be open, closed, unbounded or empty. *)
Definition is_box :=
  exists side : nat -> R -> Prop,
    (forall k a b c, side k a -> side k c -> a <= b <= c -> side k b) /\
    forall z, target z <-> forall k, (k < d)%nat -> side k (X k z).

(** The smallest box around the points of [s] that are in the target. For
    [d >= 1] it is empty if there are none. *)
Definition in_tightest_box {m} (s : sample Z m) z :=
  forall k, (k < d)%nat ->
    (exists p, member p s /\ target p /\ X k p <= X k z) /\
    (exists p, member p s /\ target p /\ X k z <= X k p).

Definition box_errs {m} (s : sample Z m) z :=
  ~ (in_tightest_box s z <-> target z).

Definition regular_coordinates (D : law Z) :=
  forall k, (k < d)%nat -> regular_distribution D (X k).
End Boxes.

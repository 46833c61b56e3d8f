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

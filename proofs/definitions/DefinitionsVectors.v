(** * What the theorems mean: random vectors *)

From Symbounds Require Export DefinitionsTails.

Section Vectors.
Context {Z : Type} {V : inner_product_space} (x : Z -> V).

Definition vectors_within r := forall z, norm (x z) <= r.

(** The space need not be complete, so the mean is given, and not built. *)
Definition is_mean_vector (D : law Z) (centre : V) :=
  forall w, D (fun z => inner w (x z)) = inner w centre.

Fixpoint vector_total {m} (s : sample Z m) : V :=
  match s with
  | no_points => origin V
  | z ::: s' => add_multiple 1 (x z) (vector_total s')
  end.

Definition vector_average {m} (s : sample Z m) : V :=
  add_multiple (/ INR m) (vector_total s) (origin V).
End Vectors.

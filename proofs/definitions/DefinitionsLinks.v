(** * What a replayed link of an author's chain means

    Every index, outcome and object is a real number, and a set of them is a
    predicate. A random variable is a function of the outcome, and a vector a
    function of the coordinate. KnownValuesLinks.v checks these words. *)

From Symbounds Require Export DefinitionsCalculus.

(** ** Sets *)

Definition anything (x : R) := True.
Definition integers_from (a x : R) := (exists n, x = IZR n) /\ a <= x.
Definition integers_between (a b x : R) := integers_from a x /\ x <= b.

Definition lists (A : R -> Prop) l :=
  List.NoDup l /\ forall x, A x <-> List.In x l.
Definition finite_set A := exists l, lists A l.
Definition occupied (A : R -> Prop) := exists x, A x.

(** ** Suprema. Meaningful on an occupied set, for a function bounded above. *)

Definition sup_over (A : R -> Prop) (f : R -> R) : R :=
  sup (fun x : {x | A x} => f (proj1_sig x)).

Definition bounded_over (A : R -> Prop) (f : R -> R) :=
  exists M, forall x, A x -> f x <= M.

Definition attained_over (A : R -> Prop) (f : R -> R) :=
  exists x, A x /\ forall y, A y -> f y <= f x.

(** The value of an event. "Exists" is a supremum of such values. *)
Definition zero_or_one (x : R) := x = 0 \/ x = 1.

(** ** Sums and products *)

Definition added (f : R -> R) := List.fold_right (fun x s => f x + s) 0.
Definition multiplied (f : R -> R) := List.fold_right (fun x p => f x * p) 1.

(** In any order, so a series must converge absolutely. *)
Definition sums_to (A : R -> Prop) (f : R -> R) (s : R) :=
  forall eta, 0 < eta -> exists enough, forall l,
    List.NoDup l -> List.incl enough l ->
    Rabs (added (fun x => indicator (A x) * f x) l - s) <= eta.

Definition summable A f := exists s, sums_to A f s.

(** Meaningful for a summable [f], as every [f] is on a finite set. *)
Definition sum_over A f : R := sup_over (sums_to A f) (fun s => s).

(** Meaningful on a finite set. *)
Definition product_over A f : R :=
  sup_over (fun p => exists l, lists A l /\ p = multiplied f l) (fun p => p).

(** ** Means and integrals

    [L] sees only the values on [A], and is linear and positive on the functions
    that [C] admits. For Lebesgue's integral those are the integrable ones, so
    nothing need be bounded. *)

Record positive_linear (A : R -> Prop) (C : (R -> R) -> Prop)
    (L : (R -> R) -> R) : Prop := {
  admits_zero : C (fun _ => 0);
  sees_only : forall f g, (forall x, A x -> f x = g x) ->
    L f = L g /\ (C f -> C g);
  is_linear : forall c f g, C f -> C g ->
    C (fun x => c * f x + g x) /\ L (fun x => c * f x + g x) = c * L f + L g;
  is_positive : forall f, C f -> (forall x, A x -> 0 <= f x) -> 0 <= L f }.

Definition of_mass A C L (mass : R) :=
  positive_linear A C L /\ C (fun _ => 1) /\ L (fun _ => 1) = mass.

Definition expectation C E := of_mass anything C E 1.

(** True of Lebesgue's integral on a set of positive measure. *)
Definition keeps_positive (A : R -> Prop) (C : (R -> R) -> Prop) L :=
  forall f, C f -> (forall x, A x -> 0 < f x) -> 0 < L f.

(** [J] is the mean over two independent draws, and [K] says what it admits.
    So Fubini's theorem is a hypothesis, and is not proved here. *)
Definition joint_mean (L M : (R -> R) -> R) (K : (R -> R -> R) -> Prop) J :=
  forall F, K F -> J F = L (fun x => M (fun y => F x y)) /\
                   J F = M (fun y => L (fun x => F x y)).

(** [L] has the density [q] against [M], which may be a sum or an integral. *)
Definition has_density (M : (R -> R) -> R) (q : R -> R) (L : (R -> R) -> R) :=
  forall f, L f = M (fun x => q x * f x).

(** [X] has the law under [L] that [Y] has under [M]. *)
Definition same_law (L M : (R -> R) -> R) (X Y : R -> R) :=
  forall h : R -> R, L (fun w => h (X w)) = M (fun w => h (Y w)).

Section Randomness.
Context (C : (R -> R) -> Prop) (E : (R -> R) -> R).

Definition independent_pair (X Y : R -> R) := forall g h : R -> R,
  C (fun w => g (X w)) -> C (fun w => h (Y w)) ->
  C (fun w => g (X w) * h (Y w)) /\
  E (fun w => g (X w) * h (Y w))
  = E (fun w => g (X w)) * E (fun w => h (Y w)).

(** The variables [X i], for [i] in the finite set [A]. *)
Definition independent_family (A : R -> Prop) (X : R -> R -> R) :=
  forall g : R -> R -> R,
  (forall i, A i -> C (fun w => g i (X i w))) ->
  C (fun w => product_over A (fun i => g i (X i w))) /\
  E (fun w => product_over A (fun i => g i (X i w)))
  = product_over A (fun i => E (fun w => g i (X i w))).

Definition fair_sign (s : R -> R) :=
  (forall w, s w = 1 \/ s w = -1) /\ C s /\ E s = 0.

(** Turning any of the [X i] round keeps their joint law. For signs this says
    that they are independent and fair. *)
Definition symmetric_family (X : R -> R -> R) :=
  forall (G : (R -> R) -> R) (u : R -> R), (forall i, u i ^ 2 = 1) ->
    E (fun w => G (fun i => u i * X i w)) = E (fun w => G (fun i => X i w)).
End Randomness.

(** ** Convexity *)

Definition convex_on_line (h : R -> R) := forall x y t, 0 <= t <= 1 ->
  h (t * x + (1 - t) * y) <= t * h x + (1 - t) * h y.

(** ** Norms. An inner product is a sum over a finite set of coordinates. *)

Definition length_over A (u : R -> R) : R :=
  sqrt (sum_over A (fun x => u x * u x)).

(** Each vector is [F i] for some object [i]. *)
Definition names_every_vector (A : R -> Prop) (F : R -> R -> R) :=
  forall u : R -> R, exists i, forall x, A x -> F i x = u x.

Record seminorm (N : (R -> R) -> R) : Prop := {
  is_homogeneous : forall c u, N (fun x => c * u x) = Rabs c * N u;
  is_subadditive : forall u v, N (fun x => u x + v x) <= N u + N v }.

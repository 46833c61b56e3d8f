(** * What the theorems mean

    This is the file to read and agree with. It fixes the words in which the
    theorems are stated; Coq checks the rest.

    Throughout, [Z] is the space of examples, [D] a law on it, and [s] a sample
    of [m] examples. A class is a family [F : I -> Z -> R] over any index type,
    so it may be infinite. An example carries its label [y z], and a hypothesis
    [h] scores it as [h z].

    Coq's functions are total: [sup] of an unbounded or empty family, and the
    expectation of an unbounded function, are arbitrary numbers. Every theorem
    has hypotheses that exclude those cases. *)

From Coq Require Export Reals Lra Lia Classical FunctionalExtensionality.
From Coq Require ClassicalDedekindReals List.
Open Scope R_scope.

(** ** Suprema and indicators *)

Definition decide (P : Prop) : {P} + {~ P} :=
  match ClassicalDedekindReals.sig_not_dec P with
  | left yes => left (NNPP P yes)
  | right no => right no
  end.

Definition indicator (P : Prop) : R := if decide P then 1 else 0.

(** [completeness] gives the least upper bound of a set of reals. *)
Definition sup {I} (f : I -> R) : R :=
  let values x := exists i, x = f i in
  match decide (bound values), decide (exists x, values x) with
  | left above, left nonempty => proj1_sig (completeness values above nonempty)
  | _, _ => 0
  end.

Definition inf {I} (f : I -> R) : R := - sup (fun i => - f i).

Definition bounded {Z} (f : Z -> R) := exists M, forall z, - M <= f z <= M.

(** ** Laws

    A law is known by its expectation: [D f] is the mean of [f] under [D].
    Neither countable additivity nor Fubini's theorem is assumed. *)

Record law (Z : Type) := {
  expect :> (Z -> R) -> R;
  expect_between : forall f a b,
    (forall z, a <= f z <= b) -> a <= expect f <= b;
  expect_linear : forall c f g, bounded f -> bounded g ->
    expect (fun z => c * f z + g z) = c * expect f + expect g }.
Arguments expect {Z}.

Definition Pr {Z} (D : law Z) (A : Z -> Prop) : R :=
  D (fun z => indicator (A z)).

(** "With probability at least [1 - delta], [A] holds." *)
Definition with_confidence {Z} (D : law Z) (delta : R) (A : Z -> Prop) :=
  Pr D A >= 1 - delta.

(** Three laws. The proofs only check the two rules above, and can be skipped.
    [bind D K] draws [x] from [D] and then draws from [K x]. *)

Definition point {Z} (z : Z) : law Z.
Proof. refine {| expect f := f z |}; auto. Defined.

Definition coin : law bool.
Proof.
  refine {| expect f := (f true + f false) / 2 |}; [| intros; lra].
  intros f a b range. generalize (range true) (range false). lra.
Defined.

Definition bind {X Z} (D : law X) (K : X -> law Z) : law Z.
Proof.
  refine {| expect f := D (fun x => K x f) |}; [auto using expect_between |].
  assert (inner : forall f, bounded f -> bounded (fun x => K x f)).
  { intros f [M range]. exists M. auto using expect_between. }
  intros c f g bounded_f bounded_g. rewrite <- expect_linear by auto.
  f_equal. extensionality x. now apply expect_linear.
Defined.

(** ** Samples

    The points of a sample are numbered from 0. In [z ::: s], where [s] has [k]
    points, [z] is point number [k]. *)

Inductive sample (Z : Type) : nat -> Type :=
| no_points : sample Z 0
| add_point {k} (z : Z) (s : sample Z k) : sample Z (S k).
Arguments no_points {Z}.
Arguments add_point {Z k}.
Infix ":::" := add_point (at level 60, right associativity).

Definition newest {Z k} (s : sample Z (S k)) : Z :=
  match s with z ::: _ => z end.
Definition older {Z k} (s : sample Z (S k)) : sample Z k :=
  match s with _ ::: s' => s' end.

Fixpoint member {Z m} (x : Z) (s : sample Z m) : Prop :=
  match s with no_points => False | z ::: s' => x = z \/ member x s' end.

(** Independent points, number [k] with the law [laws k]. *)
Fixpoint independent {Z} (laws : nat -> law Z) m : law (sample Z m) :=
  match m with
  | O => point no_points
  | S k => bind (laws k) (fun z =>
           bind (independent laws k) (fun s => point (z ::: s)))
  end.

Definition iid {Z} (D : law Z) m := independent (fun _ => D) m.

(** The sum over [k] of [X k] at point number [k]. *)
Fixpoint indexed_total {Z} (X : nat -> Z -> R) {m} (s : sample Z m) : R :=
  match s with
  | no_points => 0
  | @add_point _ k z s' => X k z + indexed_total X s'
  end.

Fixpoint total {Z} (g : Z -> R) {m} (s : sample Z m) : R :=
  match s with no_points => 0 | z ::: s' => g z + total g s' end.

Definition mean {Z} (g : Z -> R) {m} (s : sample Z m) : R := total g s / INR m.

(** ** Bounded differences *)

(** [s] with [x] in place of point number [j]. *)
Fixpoint replace_point {Z m} j (x : Z) (s : sample Z m) : sample Z m :=
  match s with
  | no_points => no_points
  | @add_point _ k z s' =>
      if Nat.eqb j k then x ::: s' else z ::: replace_point j x s'
  end.

Definition bounded_differences {Z m} (f : sample Z m -> R) (c : nat -> R) :=
  forall k x s, (k < m)%nat -> Rabs (f (replace_point k x s) - f s) <= c k.

(** [X k] takes its values in an interval of length [c k]. *)
Definition widths {Z} (X : nat -> Z -> R) (c : nat -> R) m :=
  forall k, (k < m)%nat -> exists a, forall z, a <= X k z <= a + c k.

Fixpoint sum_squares (c : nat -> R) m : R :=
  match m with O => 0 | S k => c k ^ 2 + sum_squares c k end.

(** ** Rademacher complexity: no absolute value, and no factor 2 *)

Definition sign (b : bool) : R := if b then 1 else -1.
Definition signs m : law (sample bool m) := iid coin m.

Fixpoint signed_total {Z} (g : Z -> R) {m} (s : sample Z m)
    : sample bool m -> R :=
  match s with
  | no_points => fun _ => 0
  | z ::: s' => fun sigma =>
      sign (newest sigma) * g z + signed_total g s' (older sigma)
  end.

Definition emp_rad {Z I} (F : I -> Z -> R) {m} (s : sample Z m) : R :=
  signs m (fun sigma => sup (fun i => signed_total (F i) s sigma)) / INR m.

Definition rad {Z I} (D : law Z) (F : I -> Z -> R) m : R :=
  iid D m (fun s => emp_rad F s).

Definition expected_gap {Z I} (D : law Z) (F : I -> Z -> R) m : R :=
  iid D m (fun s => sup (fun i => D (F i) - mean (F i) s)).

(** ** Risks and margin losses. A score of 0 counts as an error. *)

Definition ramp (rho u : R) : R := Rmin 1 (Rmax 0 (1 - u / rho)).

Section Losses.
Context {Z : Type} (y : Z -> R).

Definition error (h : Z -> R) z := indicator (y z * h z <= 0).
Definition ramp_loss rho (h : Z -> R) z := ramp rho (y z * h z).
Definition below_margin rho (h : Z -> R) z := indicator (y z * h z < rho).
Definition within_margin rho (h : Z -> R) z := indicator (y z * h z <= rho).
End Losses.

Definition risk {Z} (D : law Z) y h : R := D (error y h).
Definition emp_risk {Z} y h {m} (s : sample Z m) : R := mean (error y h) s.
Definition emp_margin_loss {Z} y rho h {m} (s : sample Z m) : R :=
  mean (ramp_loss y rho h) s.

Definition excess_risk {Z I} (D : law Z) y (F : I -> Z -> R) (i : I) : R :=
  risk D y (F i) - inf (fun j => risk D y (F j)).

Definition minimises_emp_risk {Z I} y (F : I -> Z -> R) i {m}
    (s : sample Z m) :=
  forall j, emp_risk y (F i) s <= emp_risk y (F j) s.

(** ** Hypotheses on functions and classes. [inhabited I] says non-empty. *)

Definition in_range {Z} (g : Z -> R) a b := forall z, a <= g z <= b.
Definition sign_valued {Z} (g : Z -> R) := forall z, g z = 1 \/ g z = -1.
Definition lipschitz (phi : R -> R) L :=
  forall u v, Rabs (phi u - phi v) <= L * Rabs (u - v).

Section Classes.
Context {Z I : Type} (F : I -> Z -> R).

Definition class_in_range a b := forall i, in_range (F i) a b.
Definition binary_class := forall i, sign_valued (F i).
Definition bounded_class := exists M, forall i z, - M <= F i z <= M.
Definition pointwise_bounded := forall z, bounded (fun i => F i z).

(** [F] holds at most [N] different functions. *)
Definition size_at_most (N : R) :=
  exists l, INR (length l) <= N /\
    forall i, exists j, List.In j l /\ forall z, F i z = F j z.

(** On [s], the members of [F] give at most [N] different vectors ... *)
Definition vectors_at_most {m} (s : sample Z m) (N : R) :=
  exists l, INR (length l) <= N /\
    forall i, exists j, List.In j l /\ forall z, member z s -> F i z = F j z.

(** ... each of Euclidean norm at most [r]. *)
Definition norms_at_most {m} (s : sample Z m) r :=
  forall i, sqrt (total (fun z => F i z ^ 2) s) <= r.
End Classes.

(** [G] is the class of the 0-1 losses of [F]. *)
Definition zero_one_class {Z I} (G F : I -> Z -> R) y :=
  forall i z, G i z = error y (F i) z.

(** [G] is [F] through an [L]-Lipschitz map, which may vary with the example. *)
Definition lipschitz_image {Z I} (G F : I -> Z -> R) L :=
  exists phi, (forall z, lipschitz (phi z) L) /\
    forall i z, G i z = phi z (F i z).

Definition scaled_by {Z I} (G F : I -> Z -> R) c :=
  forall i z, G i z = c * F i z.

Definition shift_of {Z I} (G F : I -> Z -> R) :=
  exists f : Z -> R, forall i z, G i z = F i z + f z.

(** Each member of [G] is a member of [F] plus a member of [F']. *)
Definition sums_of {Z I J K} (G : K -> Z -> R) (F : I -> Z -> R)
    (F' : J -> Z -> R) :=
  forall k, exists i j, forall z, G k z = F i z + F' j z.

(** Each member of [G] is an average of members of [F], finite or not. *)
Definition in_convex_hull {Z I J} (G : J -> Z -> R) (F : I -> Z -> R) :=
  forall j, exists weights : law I,
    forall z, G j z = weights (fun i => F i z).

(** ** The exchange hypothesis

    Where a textbook assumes that suprema are measurable, we assume the one
    consequence of Fubini's theorem that symmetrization uses: exchanging any
    points between two independent samples keeps the mean of their largest
    gap. It holds for every bounded class under a law of finite support
    (FiniteSupport.v). *)

(** The points of [s] where [sigma] is true, and those of [s'] elsewhere. *)
Fixpoint pick {Z m} (sigma : sample bool m)
    : sample Z m -> sample Z m -> sample Z m :=
  match sigma with
  | no_points => fun _ _ => no_points
  | b ::: sigma' => fun s s' =>
      (if b then newest s else newest s') ::: pick sigma' (older s) (older s')
  end.

Definition largest_gap {Z I} (F : I -> Z -> R) {m} (s s' : sample Z m) : R :=
  sup (fun i => total (F i) s' - total (F i) s).

Definition swappable {Z I} (D : law Z) (F : I -> Z -> R) m :=
  forall sigma,
    iid D m (fun s => iid D m (fun s' =>
      largest_gap F (pick sigma s s') (pick sigma s' s)))
    = iid D m (fun s => iid D m (fun s' => largest_gap F s s')).

(** For a labelled class. When scores and labels are +-1, the ramp loss at
    [rho = 1] is the 0-1 loss, so this covers that too. *)
Definition margin_swappable {Z I} (D : law Z) y (F : I -> Z -> R) m :=
  forall rho, 0 < rho -> swappable D (fun i => ramp_loss y rho (F i)) m.

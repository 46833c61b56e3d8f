(** * What a union over the sample size means

    A bound that holds for all sample sizes at once is about one sequence of
    draws, and speaks of each of its beginnings. *)

From Symbounds Require Export Definitions.

(** The points of a sample, newest first. *)
Fixpoint points {Z m} (s : sample Z m) : list Z :=
  match s with no_points => nil | z ::: s' => cons z (points s') end.

(** [t] consists of the first points of [s]. *)
Definition begins_with {Z n m} (s : sample Z n) (t : sample Z m) :=
  exists later, points s = app later (points t).

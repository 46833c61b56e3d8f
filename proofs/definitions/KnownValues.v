(** * The definitions give the known values

    Small cases worked out from Definitions.v alone, against values that can be
    found by counting. They pin the conventions: the factor [1 / m], no
    absolute value, independence, and a tie counted as an error. *)

From Symbounds Require Export FiniteSupport MarginLosses.

(** Two fair coins both show heads one time in four. *)
Example two_heads :
  Pr (iid coin 2) (fun s => mean sign s >= 1) = 1 / 4.
Proof.
  unfold Pr, mean. cbn.
  rewrite indicator_true by lra. rewrite !indicator_false by lra. lra.
Qed.

(** One function has complexity 0; with an absolute value it would not. *)
Example one_function {Z} (g : Z -> R) {m} (s : sample Z m) :
  emp_rad (fun _ : unit => g) s = 0.
Proof.
  unfold emp_rad.
  rewrite (expect_ext _ _ _ (fun sigma => sup_const _ (inhabits tt))).
  rewrite expect_signed_total. lra.
Qed.

Lemma sup_of_two (f : bool -> R) : sup f = Rmax (f true) (f false).
Proof.
  assert (below : forall b, f b <= Rmax (f true) (f false)).
  { intros [|]; [apply Rmax_l | apply Rmax_r]. }
  destruct (sup_between f _ true below), (sup_between f _ false below).
  apply Rle_antisym; [easy | now apply Rmax_lub].
Qed.

(** The constants 1 and -1 on three points: the sum of three signs has size 3
    one time in four and otherwise 1, so its mean size is 3/2. *)
Example two_constants :
  emp_rad (fun b (_ : unit) => sign b) (tt ::: tt ::: tt ::: no_points) = 1 / 2.
Proof.
  unfold emp_rad. cbn. rewrite !sup_of_two. cbn.
  repeat first [rewrite Rmax_left by lra | rewrite Rmax_right by lra]. lra.
Qed.

(** The score 0 is always wrong. *)
Example tie_is_an_error {Z} (D : law Z) y : risk D y (fun _ => 0) = 1.
Proof.
  rewrite <- (expect_const D 1). apply expect_ext. intros z.
  apply indicator_true. lra.
Qed.

Example ramp_at_a_quarter : ramp 4 1 = 3 / 4.
Proof. unfold ramp. rewrite Rmax_right, Rmin_right; lra. Qed.

(** Finite convex combinations, as in boosting, lie in the convex hull. *)
Example convex_combinations {Z I J} (G : J -> Z -> R) (F : I -> Z -> R) :
  (forall j, exists atoms : list (R * I),
    (forall atom, In atom atoms -> 0 <= fst atom) /\ list_total fst atoms = 1 /\
    forall z, G j z = weighted_total atoms (fun i => F i z)) ->
  in_convex_hull G F.
Proof.
  intros combination j.
  destruct (combination j) as [atoms [nonneg [normalised sum]]].
  now exists (finite_law atoms nonneg normalised).
Qed.

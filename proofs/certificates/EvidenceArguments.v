(** * Following the prover: concavity and induction

    Two arguments turn a claim into others that the prover can show. A concave
    function is least at an end of a segment, and a claim about a sum follows
    by induction on its upper end. *)

From Symbounds Require Export EvidenceSlopes DefinitionsCalculus.

Definition falls (g : R -> R) t := exists d, derivable_pt_lim g t d /\ d <= 0.

Lemma falls_by {g t d} : derivable_pt_lim g t d -> d <= 0 -> falls g t.
Proof. now exists d. Qed.

Lemma least_at_an_end (f g : R -> R) a b x : a <= x -> x <= b ->
  (forall t, a <= t -> t <= b -> continuity_pt f t) ->
  (forall t, a < t -> t < b -> derivable_pt_lim f t (g t)) ->
  (forall t, a < t -> t < b -> falls g t) ->
  f a <= f x \/ f b <= f x.
Proof.
  intros [above | <-] [below | ->] steady smooth falling; try lra.
  assert (ordered : forall s t, a < s -> s <= t -> t < b -> g t <= g s).
  { intros s t ? ? ?. apply (gap_grows g t s (-1)); try lra; intros u ? ?;
      destruct (falling u) as [d [slope ?]]; try lra.
    - exact (steady_by_slope slope).
    - exists d. split; [easy | lra]. }
  destruct (Rle_dec 0 (g x)); [left | right];
    [apply (gap_grows f a x 1) | apply (gap_grows f b x (-1))];
    try lra; intros t ? ?; try (apply steady; lra);
    exists (g t); (split; [apply smooth; lra |]).
  - pose proof (ordered t x). lra.
  - pose proof (ordered x t). lra.
Qed.

(** [f a + (f (a + 1) + ...)], which computes to those very terms. *)
Fixpoint first_terms (f : R -> R) a count :=
  match count with O => 0 | S rest => f a + first_terms f (a + 1) rest end.

Lemma one_more_term f count : forall a,
  first_terms f a (S count) = first_terms f a count + f (a + INR count).
Proof.
  induction count as [| count fewer]; intros a.
  - cbn. rewrite !Rplus_0_r. ring.
  - change (first_terms f a (S (S count)))
      with (f a + first_terms f (a + 1) (S count)).
    rewrite fewer, S_INR. cbn [first_terms].
    replace (a + 1 + INR count) with (a + (INR count + 1)); ring.
Qed.

Lemma sum_is_first_terms f a count :
  sum_between f a (a + INR count - 1) = first_terms f a count.
Proof.
  unfold sum_between. replace (whole _) with count.
  - induction count as [| count fewer]; [easy |].
    rewrite one_more_term, <- fewer. cbn. ring.
  - apply INR_eq. replace (a + INR count - 1 - a + 1) with (INR count) by ring.
    rewrite INR_whole; [easy | integer | apply pos_INR].
Qed.

(** [P n s] is the claim where the upper end is [n] and the sum is [s]. *)
Lemma by_induction (P : R -> R -> Prop) f a count start n :
  start = a + INR count - 1 -> is_integer start -> is_integer n -> start <= n ->
  P start (first_terms f a count) ->
  (forall k s, is_integer k -> start <= k -> P k s -> P (k + 1) (s + f (k + 1))) ->
  P n (sum_between f a n).
Proof.
  intros first ? ? ? base step.
  assert (onward : forall more,
    P (start + INR more) (first_terms f a (more + count))).
  { induction more as [| more fewer]; [now rewrite Rplus_0_r |].
    change (S more + count)%nat with (S (more + count)).
    rewrite one_more_term, S_INR, plus_INR, <- Rplus_assoc.
    replace (a + (INR more + INR count)) with (start + INR more + 1) by lra.
    pose proof (pos_INR more). apply step; [integer | lra | easy]. }
  specialize (onward (whole (n - start))).
  rewrite <- sum_is_first_terms, plus_INR, INR_whole in onward by (integer || lra).
  replace (start + (n - start)) with n in onward by ring.
  now replace (a + (n - start + INR count) - 1) with n in onward by lra.
Qed.
